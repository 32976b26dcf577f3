//! The saved workflows that a session's caller is told of.

use std::hash::{DefaultHasher, Hash, Hasher};

use tiller_protocol::{LibraryCommand, LibraryReply, Reply, SessionReply};

use crate::{Engine, EngineError, library, privacy::check_address_for_caller};

impl Engine {
    pub(super) async fn offer_workflows(&self) -> Result<Reply, EngineError> {
        let (settings, mut reply) = (self.settings()?, self.library(LibraryCommand::ListWorkflows).await?);
        if let Reply::Library(LibraryReply::Workflows { workflows }) = &mut reply {
            // One that cannot be read is listed with no steps.
            workflows.retain(|workflow| {
                workflow.steps > 0 && workflow.url.iter().all(|url| check_address_for_caller(&settings, url).is_ok())
            });
            library::mask_defaults(workflows);
        }
        Ok(reply)
    }

    pub(super) fn stamp_offer(&self) -> Result<Reply, EngineError> {
        let mut stamp = DefaultHasher::new();
        for head in self.store.workflow_heads()? {
            self.store.workflow(&head.name, None)?.map(|stored| (stored.name, stored.text)).hash(&mut stamp);
        }
        self.store.settings()?.sites.iter().filter(|it| it.local_model_only).for_each(|it| it.host.hash(&mut stamp));
        Ok(Reply::Session(SessionReply::OfferStamp { stamp: format!("{:x}", stamp.finish()) }))
    }
}
