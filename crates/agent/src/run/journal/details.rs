//! What lay behind a step. It is masked and stored like an event, but never shown unasked.

use tiller_models::{Client, Prompt, Role};
use tiller_protocol::{Detail, PromptMessage};
use tiller_store::StoreError;

use super::{Journal, masking};

impl Journal {
    /// Keeps it with the step that is open, if one is.
    pub fn detail(&self, mut detail: Detail) -> Result<(), StoreError> {
        let state = self.state.lock();
        masking::mask_detail(&mut detail, &state.mask);
        self.store.add_detail(&self.run, state.step.is_some().then_some(state.steps), &detail)
    }

    pub fn exchange(&self, client: &Client, prompt: &Prompt, reply: Option<String>) -> Result<(), StoreError> {
        let messages = prompt.messages.iter().map(|message| PromptMessage {
            from_model: message.role == Role::Assistant,
            text: message.text.clone(),
            pictures: message.images.len(),
        });
        let (model, instructions) = (client.choice().to_string(), prompt.system.clone());
        self.detail(Detail::Exchange { model, instructions, messages: messages.collect(), reply })
    }
}
