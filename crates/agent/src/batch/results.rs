//! The results file: each row with its status, reason and outputs.

use serde_json::{Map, Value};
use tiller_rules::data;
use tiller_store::batches::LedgerRow;

use super::plan::Plan;
use crate::EngineError;

pub fn text(plan: &Plan) -> Result<String, EngineError> {
    let line = |(row, values): (&LedgerRow, &Vec<String>)| {
        let mut line = Map::new();
        // A parameter may be called `row` or `status`, and keeps its name, so that the file can be a batch's sheet.
        let mut add = |mut name: String, value: Value| {
            while line.contains_key(&name) {
                name.insert_str(0, "result_");
            }
            line.insert(name, value);
        };
        add("sheet_row".into(), row.number.into());
        for (parameter, value) in plan.workflow.parameters.iter().zip(values) {
            add(parameter.name.clone(), value.as_str().into());
        }
        add("status".into(), row.state.to_string().into());
        add("reason".into(), row.reason.clone().into());
        add("reason_code".into(), row.reason_code.clone().into());
        add("run".into(), row.run.as_ref().map(ToString::to_string).into());
        let files: Vec<_> = row.downloads.iter().map(|path| path.display().to_string()).collect();
        add("files".into(), files.join("\n").into());
        row.outputs.iter().for_each(|(name, value)| add(name.clone(), value.clone()));
        Value::Object(line)
    };
    let csv = data::csv(&plan.rows().iter().zip(&plan.shown).map(line).collect())?;
    // Without a byte order mark, Excel reads UTF-8 as Windows-1252.
    Ok(format!("\u{feff}{csv}"))
}
