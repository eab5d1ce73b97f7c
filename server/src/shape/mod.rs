//! Recognises boxes, rails and connectors, drifted or not.
