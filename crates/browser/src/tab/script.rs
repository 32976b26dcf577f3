//! Calls the script that runs in each frame's isolated world (`page/isolated/index.ts`).

use std::time::Duration;

use chromiumoxide::cdp::{
    browser_protocol::dom::{BackendNodeId, GetFrameOwnerParams, ResolveNodeParams},
    js_protocol::runtime::{
        CallArgument, CallFunctionOnParams, ExecutionContextId, ReleaseObjectGroupParams, RemoteObjectId,
        SerializationOptions, SerializationOptionsSerialization,
    },
};
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::{Value, json};
use tiller_protocol::Ref;
use tokio::time::Instant;

use super::{Spot, Tab, state::World};
use crate::{
    BrowserError,
    cdp::{Session, well_formed},
};

/// A new document announces its world a moment after it commits.
const FOR_A_WORLD: Duration = Duration::from_secs(5);
const OBJECTS: &str = "tiller";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Called {
    #[serde(alias = "object")]
    result: Object,
    exception_details: Option<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Object {
    value: Option<String>,
    description: Option<String>,
    object_id: Option<RemoteObjectId>,
    deep_serialized_value: Option<Value>,
}

impl Object {
    /// The script answers in JSON text.
    fn read<T: DeserializeOwned>(self) -> Result<T, BrowserError> {
        Ok(serde_json::from_str(&well_formed(&self.value.unwrap_or_default()))?)
    }
}

fn by_values(array: Value) -> Vec<CallArgument> {
    array.as_array().into_iter().flatten().cloned().map(by_value).collect()
}

fn by_value(value: Value) -> CallArgument {
    CallArgument { value: Some(value), ..CallArgument::default() }
}

fn function(world: &World, name: &str, arguments: Vec<CallArgument>) -> CallFunctionOnParams {
    CallFunctionOnParams {
        arguments: Some(arguments),
        unique_context_id: Some(world.unique_id.clone()),
        await_promise: Some(true),
        object_group: Some(OBJECTS.to_owned()),
        ..CallFunctionOnParams::new(format!("tiller.{name}"))
    }
}

impl Tab {
    async fn world(&self, frame: &str) -> Result<World, BrowserError> {
        let found =
            self.until(Instant::now() + FOR_A_WORLD, |state| match (state.obstacle(), state.frames.get(frame)) {
                (Some(obstacle), _) => Some(Err(obstacle)),
                (None, Some(frame)) => frame.world.clone().map(Ok),
                (None, None) => Some(Err(BrowserError::Replaced)),
            });
        found.await.unwrap_or_else(|| self.session().and(Err(BrowserError::Replaced)))
    }

    async fn run(&self, world: &World, call: CallFunctionOnParams) -> Result<Object, BrowserError> {
        match self.answer(world.session.call_as::<Called, _>(call)).await {
            Ok(Called { result, exception_details: None }) => Ok(result),
            Ok(Called { result, .. }) => Err(BrowserError::Unreadable(result.description.unwrap_or_default())),
            // The call itself is always well formed, so a refusal means that its world has gone.
            Err(BrowserError::Refused { .. }) => Err(BrowserError::Replaced),
            Err(error) => Err(error),
        }
    }

    /// `arguments` is a JSON array.
    pub(crate) async fn call<T: DeserializeOwned>(
        &self,
        frame: &str,
        name: &str,
        arguments: Value,
    ) -> Result<T, BrowserError> {
        self.call_with(frame, name, arguments, false).await
    }

    /// Calls a function that the browser allows only just after a click or a key.
    pub(crate) async fn call_as_user<T: DeserializeOwned>(
        &self,
        frame: &str,
        name: &str,
        arguments: Value,
    ) -> Result<T, BrowserError> {
        self.call_with(frame, name, arguments, true).await
    }

    async fn call_with<T: DeserializeOwned>(
        &self,
        frame: &str,
        name: &str,
        arguments: Value,
        as_user: bool,
    ) -> Result<T, BrowserError> {
        let world = self.world(frame).await?;
        let call = CallFunctionOnParams { user_gesture: Some(as_user), ..function(&world, name, by_values(arguments)) };
        let asked = Instant::now();
        let answer = self.run(&world, call).await?;
        tracing::trace!(name, took = ?asked.elapsed(), "the page answered");
        answer.read()
    }

    /// Calls a function that may take any time, in any of the tab's pages. It ends with the document.
    pub(super) async fn await_call<T: DeserializeOwned>(
        &self,
        frame: &str,
        name: &str,
        arguments: Value,
    ) -> Result<T, BrowserError> {
        let world = self.state().frames.get(frame).and_then(|frame| frame.world.clone());
        let world = world.ok_or(BrowserError::Replaced)?;
        let called = world.session.call_as::<Called, _>(function(&world, name, by_values(arguments))).await;
        called.map_err(|_| BrowserError::Replaced)?.result.read()
    }

    /// Calls a function whose only argument is an element.
    pub(crate) async fn ask<T: DeserializeOwned>(&self, spot: &Spot, name: &str) -> Result<T, BrowserError> {
        self.call(&spot.frame, name, json!([spot.local])).await
    }

    /// Calls a function for its effect.
    pub(crate) async fn tell(&self, frame: &str, name: &str, arguments: Value) -> Result<(), BrowserError> {
        self.call::<IgnoredAny>(frame, name, arguments).await.map(drop)
    }

    /// The element as CDP knows it.
    pub(crate) async fn object(&self, spot: &Spot) -> Result<(Session, RemoteObjectId), BrowserError> {
        let world = self.world(&spot.frame).await?;
        let object = self.run(&world, function(&world, "element", vec![by_value(json!(spot.local))])).await?;
        Ok((world.session, object.object_id.ok_or(BrowserError::Replaced)?))
    }

    /// Passes the script a node that only CDP can reach.
    async fn hand_over(
        &self,
        world: &World,
        node: BackendNodeId,
        name: &str,
        more: Option<Value>,
    ) -> Result<(), BrowserError> {
        let resolve = ResolveNodeParams {
            backend_node_id: Some(node),
            execution_context_id: Some(ExecutionContextId::new(world.id)),
            object_group: Some(OBJECTS.to_owned()),
            node_id: None,
        };
        let object_id = self.answer(world.session.call_as::<Called, _>(resolve)).await?.result.object_id;
        let arguments = [CallArgument { object_id, ..CallArgument::default() }].into_iter().chain(more.map(by_value));
        self.run(world, function(world, name, arguments.collect())).await.map(drop)
    }

    pub(super) async fn pass_node(&self, frame: &str, node: i64, name: &str) -> Result<(), BrowserError> {
        self.hand_over(&self.world(frame).await?, BackendNodeId::new(node), name, None).await
    }

    /// The parent's world, and the element there that holds the frame.
    pub(super) async fn frame_owner(&self, parent: &str, frame: &str) -> Result<(World, BackendNodeId), BrowserError> {
        let world = self.world(parent).await?;
        let owner = self.answer(world.session.call(GetFrameOwnerParams::new(frame.to_owned()))).await?;
        Ok((world, owner.backend_node_id))
    }

    /// Tells the parent's script which of its elements holds the frame.
    pub(super) async fn name_frame(&self, parent: &str, frame: &str) -> Result<(), BrowserError> {
        let (world, owner) = self.frame_owner(parent, frame).await?;
        self.hand_over(&world, owner, "nameFrame", Some(json!(frame))).await
    }

    /// Asks, in one call, which of the script's suspects have a closed shadow root. Says whether any had.
    pub(super) async fn open_closed_roots(&self, frame: &str) -> Result<bool, BrowserError> {
        let world = self.world(frame).await?;
        let options = SerializationOptions {
            serialization: SerializationOptionsSerialization::Deep,
            max_depth: Some(2),
            additional_parameters: Some(json!({ "maxNodeDepth": 0, "includeShadowTree": "all" })),
        };
        let call =
            CallFunctionOnParams { serialization_options: Some(options), ..function(&world, "suspects", Vec::new()) };
        let suspects = self.run(&world, call).await?.deep_serialized_value.unwrap_or_default();
        let roots =
            suspects["value"].as_array().into_iter().flatten().map(|host| &host["value"]["shadowRoot"]["value"]);
        let closed: Vec<_> =
            roots.filter(|root| root["mode"] == "closed").filter_map(|root| root["backendNodeId"].as_i64()).collect();
        let adopt = |root: &i64| self.hand_over(&world, BackendNodeId::new(*root), "adoptClosedRoot", None);
        futures::future::try_join_all(closed.iter().map(adopt)).await?;
        world.session.post(ReleaseObjectGroupParams::new(OBJECTS));
        Ok(!closed.is_empty())
    }

    pub(crate) fn spot(&self, id: Ref) -> Option<Spot> {
        let state = self.state();
        let (document, local) = state.refs.place(id)?;
        let (frame, _) = state
            .frames
            .iter()
            .find(|(_, frame)| frame.document == document && Some(&frame.page) == state.fronted.last())?;
        Some(Spot { frame: frame.clone(), local })
    }

    pub(crate) fn ref_of(&self, spot: &Spot) -> Option<Ref> {
        let state = self.state();
        state.refs.find(state.frames.get(&spot.frame)?.document, spot.local)
    }

    /// The main frame, and then each frame that the last snapshot showed and that is still there.
    pub(crate) fn visible_frames(&self) -> Vec<String> {
        let state = self.state();
        let inner = state.shown_frames.iter().map(|(id, _)| id).filter(|id| {
            state
                .frames
                .get(*id)
                .is_some_and(|frame| frame.world.is_some() && Some(&frame.page) == state.fronted.last())
        });
        state.fronted.last().into_iter().chain(inner).cloned().collect()
    }
}
