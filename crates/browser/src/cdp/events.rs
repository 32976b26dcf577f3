//! The events that Tiller listens to, with only the fields that it uses.
//!
//! chromiumoxide's own event types are strict, and so drop whatever a newer Chromium has added a value to.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use tiller_protocol::DialogKind;

macro_rules! events {
    ($($method:literal => $name:ident { $($field:ident: $kind:ty),* $(,)? })*) => {
        pub enum Event {
            $($name($name),)*
        }

        $(
            #[derive(Deserialize)]
            #[serde(rename_all = "camelCase")]
            pub struct $name {
                $(pub $field: $kind,)*
            }
        )*

        impl Event {
            pub fn read(method: &str, params: &RawValue) -> Option<Self> {
                let event = match method {
                    $($method => serde_json::from_str(params.get()).map(Self::$name),)*
                    _ => return None,
                };
                event.inspect_err(|error| tracing::warn!(method, %error, "a CDP event could not be read")).ok()
            }
        }
    };
}

events! {
    "Target.attachedToTarget" => Attached { session_id: String, target_info: TargetInfo }
    "Target.detachedFromTarget" => Detached { session_id: String }
    "Inspector.targetCrashed" => Crashed {}
    "Runtime.executionContextCreated" => ContextCreated { context: Context }
    "Runtime.executionContextDestroyed" => ContextDestroyed { execution_context_unique_id: String }
    "Runtime.executionContextsCleared" => ContextsCleared {}
    "Runtime.bindingCalled" => BindingCalled { name: String, payload: String, execution_context_id: i64 }
    "Page.frameAttached" => FrameAttached { frame_id: String, parent_frame_id: String }
    "Page.frameDetached" => FrameDetached { frame_id: String, reason: String }
    "Page.frameRequestedNavigation" => NavigationRequested { frame_id: String, disposition: String }
    "Page.frameStartedLoading" => LoadingStarted { frame_id: String }
    "Page.frameStoppedLoading" => LoadingStopped { frame_id: String }
    "Page.frameNavigated" => Navigated { frame: FrameInfo }
    "Page.navigatedWithinDocument" => MovedWithin { frame_id: String, url: String }
    "Page.lifecycleEvent" => Lifecycle { frame_id: String, name: String }
    "Page.windowOpen" => WindowOpen { url: String }
    "Page.javascriptDialogOpening" => DialogOpened { url: String, r#type: DialogKind, message: String, default_prompt: Option<String> }
    "Page.javascriptDialogClosed" => DialogClosed {}
    "Page.fileChooserOpened" => ChooserOpened { frame_id: String, backend_node_id: Option<i64> }
    "Page.screencastFrame" => ScreencastFrame { data: String, session_id: i64, metadata: FrameMetadata }
    "Input.dragIntercepted" => DragIntercepted { data: Value }
    "Network.requestWillBeSent" => RequestSent {
        request_id: String,
        request: RequestInfo,
        r#type: Option<String>,
        frame_id: Option<String>,
        redirect_response: Option<ResponseInfo>,
    }
    "Network.responseReceived" => Responded { request_id: String, response: ResponseInfo }
    "Network.loadingFinished" => RequestFinished { request_id: String }
    "Network.loadingFailed" => RequestFailed { request_id: String, error_text: String, canceled: Option<bool> }
    "Fetch.requestPaused" => Paused {
        request_id: String,
        network_id: Option<String>,
        frame_id: String,
        resource_type: String,
        request: WholeRequest,
        response_headers: Option<Vec<Header>>,
        response_error_reason: Option<String>,
    }
    "Fetch.authRequired" => AuthRequired { request_id: String, resource_type: String, frame_id: String, auth_challenge: AuthChallenge }
    "Browser.downloadWillBegin" => DownloadBegan { frame_id: String, guid: String, suggested_filename: String }
    "Browser.downloadProgress" => DownloadProgress { guid: String, state: String, total_bytes: f64, received_bytes: f64 }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TargetInfo {
    pub target_id: String,
    pub r#type: String,
    pub browser_context_id: Option<String>,
    pub opener_id: Option<String>,
    #[serde(default)]
    pub url: String,
    #[serde(default)]
    pub can_access_opener: bool,
    pub parent_frame_id: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Context {
    pub id: i64,
    pub unique_id: String,
    pub name: String,
    pub aux_data: Option<ContextFrame>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ContextFrame {
    pub frame_id: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameInfo {
    pub id: String,
    pub parent_id: Option<String>,
    pub url: String,
    pub url_fragment: Option<String>,
    pub mime_type: String,
    pub unreachable_url: Option<String>,
}

/// When a screencast's frame was drawn, in seconds. An older Chromium gives only the time of day.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameMetadata {
    pub monotonic_timestamp: Option<f64>,
    pub timestamp: Option<f64>,
}

#[derive(Deserialize)]
pub struct RequestInfo {
    pub url: String,
    pub method: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WholeRequest {
    pub url: String,
    pub method: String,
    pub headers: HashMap<String, String>,
    #[serde(default)]
    pub post_data_entries: Vec<BodyPiece>,
}

#[derive(Deserialize)]
pub struct BodyPiece {
    /// In base64. A file's are left out.
    #[serde(default)]
    pub bytes: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ResponseInfo {
    pub status: u16,
    #[serde(default)]
    pub mime_type: String,
}

#[derive(Deserialize)]
pub struct AuthChallenge {
    pub source: Option<String>,
    pub origin: String,
    pub realm: String,
}

#[derive(Deserialize)]
pub struct Header {
    pub name: String,
    pub value: String,
}
