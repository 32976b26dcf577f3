//! Which failures are tried again, and after how long.

use std::time::Duration;

use crate::ModelError;

const RETRIES: u32 = 4;
/// Told to wait longer than this, we give up and say so.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

#[derive(Debug, Clone, Copy)]
pub(crate) struct Patience {
    /// Doubles with each retry.
    pub first_wait: Duration,
    /// How long a server may send nothing.
    pub silence: Duration,
    /// How long token counts are waited for, once the reply has ended and the stream has not.
    pub after_end: Duration,
    /// A server on this machine that refuses a connection is not running, and waiting will not help.
    pub reconnects: u32,
}

impl Patience {
    pub fn new(loopback: bool) -> Self {
        Self {
            first_wait: Duration::from_millis(500),
            // A local server may load a model and read the prompt on a CPU before it says anything.
            silence: Duration::from_secs(if loopback { 900 } else { 180 }),
            after_end: Duration::from_secs(3),
            reconnects: u32::from(!loopback),
        }
    }

    /// `None` to give up. `asked` is the wait that the server named, and `retries` counts those made so far.
    pub fn wait(&self, error: &ModelError, asked: Option<Duration>, retries: u32) -> Option<Duration> {
        let (most, first) = match error {
            ModelError::RateLimited { .. } => (RETRIES, self.first_wait * 4),
            ModelError::ServerFailed { .. } | ModelError::BrokeOff { .. } => (RETRIES, self.first_wait),
            ModelError::Unreachable { .. } => (self.reconnects, self.first_wait),
            _ => return None,
        };
        (retries < most).then(|| asked.unwrap_or(first * 2_u32.pow(retries))).filter(|wait| *wait <= LONGEST_WAIT)
    }
}
