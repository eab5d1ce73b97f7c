//! A queue for each open document, so that its work stays in order and holds up no other.
//!
//! Queues with work take turns on a pool of threads. One with none costs no thread.

use std::collections::VecDeque;
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;

use super::lock;
use super::session::Session;

/// A version that waited this long is not checked if more work is queued behind it.
const MAX_LAG: Duration = Duration::from_millis(500);
/// After this long, a busy queue goes behind the others that wait for a thread.
const TURN: Duration = Duration::from_millis(10);

/// Opens, closes or works on a session.
type Job = Box<dyn FnOnce(&mut Option<Session>) + Send>;

pub(super) struct Worker {
    pool: Handle,
    queue: Mutex<Queue>,
    session: Mutex<Option<Session>>,
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<(Instant, Job)>,
    /// Whether a turn is under way or waiting for a thread.
    has_turn: bool,
}

impl Worker {
    pub fn new(pool: Handle) -> Arc<Self> {
        Arc::new(Self {
            pool,
            queue: Mutex::default(),
            session: Mutex::default(),
        })
    }

    pub fn open(self: &Arc<Self>, open: impl FnOnce() -> Session + Send + 'static) {
        self.push(Box::new(|session| *session = Some(open())));
    }

    pub fn send(self: &Arc<Self>, job: impl FnOnce(&mut Session) + Send + 'static) {
        self.push(Box::new(|session| {
            if let Some(session) = session {
                session.run(job);
            }
        }));
    }

    pub fn close(self: &Arc<Self>) {
        self.push(Box::new(|session| {
            if let Some(session) = session.take() {
                session.close();
            }
        }));
    }

    fn push(self: &Arc<Self>, job: Job) {
        let mut queue = lock(&self.queue);
        queue.jobs.push_back((Instant::now(), job));
        if !mem::replace(&mut queue.has_turn, true) {
            drop(queue);
            self.wait_for_turn();
        }
    }

    fn wait_for_turn(self: &Arc<Self>) {
        let worker = Arc::clone(self);
        self.pool.spawn_blocking(move || worker.take_turn());
    }

    fn take_turn(self: &Arc<Self>) {
        let start = Instant::now();
        while let Some((queued, job)) = self.next_job() {
            let is_late = queued.elapsed() > MAX_LAG;
            let mut session = lock(&self.session);
            // A session survives its own panics. This is for one that can't even be opened.
            let _ = catch_unwind(AssertUnwindSafe(|| job(&mut session)));
            let is_behind = is_late && !lock(&self.queue).jobs.is_empty();
            if let Some(session) = session.as_mut().filter(|_| !is_behind) {
                session.publish();
            }
            if start.elapsed() > TURN {
                return self.wait_for_turn();
            }
        }
    }

    fn next_job(&self) -> Option<(Instant, Job)> {
        let mut queue = lock(&self.queue);
        let job = queue.jobs.pop_front();
        queue.has_turn = job.is_some();
        job
    }
}
