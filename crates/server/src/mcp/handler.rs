//! What the SDK asks of a server.

use std::sync::Arc;

use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
        PaginatedRequestParams, ServerCapabilities, ServerConfig, SubscriptionFilter,
    },
    service::{RequestContext, SubscriptionContext},
};
use tiller_protocol::{LibraryReply, Reply, SessionCommand, WorkflowSummary};
use tokio::sync::watch;

use super::{
    McpError,
    call::Desk,
    tools::{self, Wish},
};

const INSTRUCTIONS: &str = include_str!("../../../../assets/mcp/instructions.txt");

pub struct Handler {
    desk: Arc<Desk>,
    workflows_changed: watch::Receiver<Option<String>>,
}

impl Handler {
    pub fn new(desk: Arc<Desk>, workflows_changed: watch::Receiver<Option<String>>) -> Self {
        Self { desk, workflows_changed }
    }

    async fn workflows(&self) -> Result<Vec<WorkflowSummary>, McpError> {
        match self.desk.send(SessionCommand::OfferWorkflows).await? {
            Reply::Library(LibraryReply::Workflows { workflows }) => Ok(workflows),
            _ => Err(McpError::Bug),
        }
    }

    async fn answer(
        &self,
        request: CallToolRequestParams,
        context: &RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, McpError> {
        if let Some(ticket) = &request.request_state {
            return self.desk.resume(ticket, request.input_responses, context).await;
        }
        let arguments = request.arguments.unwrap_or_default();
        let wish = match Wish::built_in(&request.name, &arguments) {
            Some(wish) => wish?,
            None => Wish::workflow(&request.name, arguments, &self.workflows().await?)?,
        };
        self.desk.grant(wish, context).await
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().enable_tool_list_changed().build())
            .with_server_info(Implementation::new("tiller", env!("CARGO_PKG_VERSION")).with_title("Tiller"))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let workflows = self.workflows().await.map_err(|error| ErrorData::internal_error(error.to_string(), None))?;
        Ok(ListToolsResult::with_all_items(tools::all(&workflows)))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let answered = context.ct.run_until_cancelled(Box::pin(self.answer(request, &context))).await;
        match answered.unwrap_or(Err(McpError::Cancelled)) {
            Ok(response) => Ok(response),
            Err(error @ McpError::NoSuchTool(_)) => Err(ErrorData::invalid_params(error.to_string(), None)),
            Err(error) => Ok(CallToolResult::error(vec![ContentBlock::text(error.to_string())]).into()),
        }
    }

    fn accepted_subscription_filter(&self, requested: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        Some(requested.clone())
    }

    async fn listen(&self, context: SubscriptionContext) -> Result<(), ErrorData> {
        let mut changes = self.workflows_changed.clone();
        changes.mark_unchanged();
        let telling = async {
            while changes.changed().await.is_ok() {
                context.sink().notify_tool_list_changed().await.unwrap_or_else(|error| tracing::debug!(%error));
            }
        };
        tokio::select! {
            () = context.cancelled() => Ok(()),
            () = telling => Ok(()),
        }
    }
}
