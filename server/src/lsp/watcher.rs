//! Notices a change to a settings file without polling. Not every editor watches files, and none
//! watches the folders above its workspace.
//!
//! Only Linux watches a folder cheaply and without holding on to it. Elsewhere a document reads its
//! settings again when it is next used, as it does here too.

pub(super) use platform::Watcher;

#[cfg(target_os = "linux")]
mod platform {
    use std::path::Path;
    use std::thread;
    use std::time::Duration;

    use inotify::{Inotify, WatchMask, Watches};

    /// Editors save in several steps, between which the file may be missing.
    const SETTLING_TIME: Duration = Duration::from_millis(50);

    pub struct Watcher(Watches);

    impl Watcher {
        pub fn start(on_change: impl Fn() + Send + 'static) -> Option<Self> {
            let mut inotify = Inotify::init().ok()?;
            let watches = inotify.watches();
            let listen = move || {
                let mut buffer = [0; 4096];
                while let Ok(events) = inotify.read_events_blocking(&mut buffer) {
                    let mut names = events.filter_map(|event| event.name?.to_str());
                    if names.any(|name| name.ends_with("boxmend.toml")) {
                        thread::sleep(SETTLING_TIME);
                        on_change();
                    }
                }
            };
            thread::Builder::new().spawn(listen).ok()?;
            Some(Self(watches))
        }

        /// Watches `folder` and those above it, as far as they exist and may be read.
        pub fn watch(&mut self, folder: &Path) {
            let changes = WatchMask::CLOSE_WRITE | WatchMask::MOVE | WatchMask::DELETE;
            for folder in folder.ancestors() {
                let _ = self.0.add(folder, changes);
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use std::path::Path;

    pub struct Watcher;

    impl Watcher {
        pub fn start(_on_change: impl Fn() + Send + 'static) -> Option<Self> {
            Some(Self)
        }

        pub fn watch(&mut self, _folder: &Path) {}
    }
}
