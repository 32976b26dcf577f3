//! What model calls have used.

use tiller_models::Completion;

#[derive(Debug, Clone, Copy, Default)]
pub struct Spend {
    pub calls: u32,
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// For the calls whose price is known.
    pub usd: f64,
    unpriced_calls: u32,
    pub unpriced_tokens: u64,
}

impl Spend {
    /// Counted as it begins, so that one which fails or is stopped counts too.
    pub fn call(&mut self, priced: bool) {
        self.calls += 1;
        self.unpriced_calls += u32::from(!priced);
    }

    pub fn pay(&mut self, Completion { usage, cost_usd, .. }: &Completion) {
        self.input_tokens = self.input_tokens.saturating_add(usage.input);
        self.output_tokens = self.output_tokens.saturating_add(usage.output);
        match cost_usd {
            Some(usd) => self.usd += usd,
            None => {
                self.unpriced_tokens = self.unpriced_tokens.saturating_add(usage.input).saturating_add(usage.output)
            }
        }
    }

    pub fn since(self, earlier: Self) -> Self {
        Self {
            calls: self.calls - earlier.calls,
            input_tokens: self.input_tokens - earlier.input_tokens,
            output_tokens: self.output_tokens - earlier.output_tokens,
            usd: self.usd - earlier.usd,
            unpriced_calls: self.unpriced_calls - earlier.unpriced_calls,
            unpriced_tokens: self.unpriced_tokens - earlier.unpriced_tokens,
        }
    }

    /// Unknown, never zero, once any call's price is.
    pub fn cost_usd(&self) -> Option<f64> {
        (self.unpriced_calls == 0).then_some(self.usd)
    }
}
