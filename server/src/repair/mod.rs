//! Solves columns and redraws rows.
