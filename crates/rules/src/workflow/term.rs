//! What stands between `{{` and `}}`: a Jinja expression, of the forms that a workflow may use.

use minijinja::machinery::{
    ast::{BinOpKind, CallArg, CompareOpKind, Expr, UnaryOpKind},
    parse_expr,
};
use serde_json::Value;

use super::{Flaw, filters, suggestion};
use crate::text::clip;

const LONGEST: usize = 500;
/// These two keep the parser and the printers within their stacks.
const MOST_BRACKETS: usize = 16;
const DEEPEST: usize = 24;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Term {
    Constant(Value),
    Name(String),
    /// `row.Total`, `rows[0]`
    Member(Box<Term>, Box<Term>),
    /// `text[1:4]`, with null for an end that is left out.
    Slice(Box<[Term; 3]>),
    List(Vec<Term>),
    Not(Box<Term>),
    And(Box<Term>, Box<Term>),
    Or(Box<Term>, Box<Term>),
    /// The test, then the value if it holds, then the value if it does not.
    Choice(Box<[Term; 3]>),
    /// An arithmetic sign, a comparison, `~` or `in`.
    Operation(&'static str, Box<Term>, Box<Term>),
    Filter(Applied),
    Test(Applied),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Applied {
    pub name: String,
    pub to: Box<Term>,
    /// Each with its keyword, if it has one.
    pub arguments: Vec<(Option<String>, Term)>,
}

impl Applied {
    /// Whether what it is applied to may have no value.
    pub fn guards(&self) -> bool {
        matches!(self.name.as_str(), "default" | "defined" | "undefined")
    }
}

/// Whether a parameter or a value can be called this.
pub fn is_name(name: &str) -> bool {
    const WORDS: [&str; 7] = ["and", "or", "not", "in", "is", "if", "else"];
    !WORDS.contains(&name) && matches!(Term::parse(name), Ok(Term::Name(read)) if read == name)
}

impl Term {
    pub fn parse(source: &str) -> Result<Self, Flaw> {
        let flaw = |why: String| Flaw::new(format!("The expression `{}` cannot be used: {why}", clip(source, 80)));
        if source.chars().count() > LONGEST || source.matches(['(', '[', '{']).count() > MOST_BRACKETS {
            return Err(flaw(format!("it has more than {LONGEST} characters or {MOST_BRACKETS} brackets.")));
        }
        // Jinja's lexer takes these for the end of a tag, which an expression on its own does not have.
        if super::template::closes(source) {
            return Err(flaw("an expression on its own takes no {{ }}.".to_owned()));
        }
        let tree = parse_expr(source).map_err(|error| flaw(format!("{}.", error.detail().unwrap_or("bad syntax"))))?;
        convert(&tree, 0).map_err(flaw)
    }

    /// The names that must have a value.
    pub fn needs<'a>(&'a self, found: &mut Vec<&'a str>) {
        match self {
            Self::Constant(_) => {}
            Self::Name(name) => found.push(name),
            Self::Not(term) => term.needs(found),
            Self::Member(a, b) | Self::And(a, b) | Self::Or(a, b) | Self::Operation(_, a, b) => {
                a.needs(found);
                b.needs(found);
            }
            Self::Slice(terms) | Self::Choice(terms) => terms.iter().for_each(|term| term.needs(found)),
            Self::List(terms) => terms.iter().for_each(|term| term.needs(found)),
            Self::Filter(applied) | Self::Test(applied) => {
                if !applied.guards() {
                    applied.to.needs(found);
                }
                applied.arguments.iter().for_each(|(_, term)| term.needs(found));
            }
        }
    }
}

/// The error is the end of a sentence.
fn convert(tree: &Expr, depth: usize) -> Result<Term, String> {
    if depth > DEEPEST {
        return Err("it has too many parts; build it up with `set` steps.".to_owned());
    }
    let term = |tree: &Expr| convert(tree, depth + 1);
    let boxed = |tree: &Expr| term(tree).map(Box::new);
    let optional = |tree: &Option<Expr>| tree.as_ref().map_or(Ok(Term::Constant(Value::Null)), term);
    let applied = |sort: &str, known: &[&str], name: &str, to: &Expr, arguments: &[CallArg]| {
        if !known.contains(&name) {
            return Err(format!("`{name}` is no {sort}. {}", suggestion(name, known.iter().copied())));
        }
        let arguments = arguments.iter().map(|argument| match argument {
            CallArg::Pos(tree) => Ok((None, term(tree)?)),
            CallArg::Kwarg(keyword, tree) => Ok((Some((*keyword).to_owned()), term(tree)?)),
            CallArg::PosSplat(_) | CallArg::KwargSplat(_) => Err("arguments cannot be spread with *.".to_owned()),
        });
        Ok(Applied { name: name.to_owned(), to: boxed(to)?, arguments: arguments.collect::<Result<_, String>>()? })
    };
    Ok(match tree {
        Expr::Var(var) => Term::Name(var.id.to_owned()),
        Expr::Const(constant) => {
            Term::Constant(serde_json::to_value(&constant.value).map_err(|error| format!("{error}."))?)
        }
        Expr::GetAttr(get) => Term::Member(boxed(&get.expr)?, Box::new(Term::Constant(get.name.into()))),
        Expr::GetItem(get) => Term::Member(boxed(&get.expr)?, boxed(&get.subscript_expr)?),
        Expr::Slice(slice) if slice.step.is_none() => {
            Term::Slice(Box::new([term(&slice.expr)?, optional(&slice.start)?, optional(&slice.stop)?]))
        }
        Expr::List(list) => Term::List(list.items.iter().map(term).collect::<Result<_, _>>()?),
        Expr::UnaryOp(unary) => match unary.op {
            UnaryOpKind::Not => Term::Not(boxed(&unary.expr)?),
            UnaryOpKind::Neg => Term::Operation("-", Box::new(Term::Constant(0.into())), boxed(&unary.expr)?),
        },
        Expr::BinOp(binary) => operation(binary.op, boxed(&binary.left)?, boxed(&binary.right)?),
        Expr::Compare(chain) if chain.ops.len() <= 2 => {
            let (mut left, mut all) = (boxed(&chain.expr)?, Term::Constant(true.into()));
            for link in &chain.ops {
                let right = boxed(&link.expr)?;
                all = Term::And(Box::new(all), Box::new(comparison(link.op, left, right.clone())));
                left = right;
            }
            all
        }
        Expr::IfExpr(choice) => {
            Term::Choice(Box::new([term(&choice.test_expr)?, term(&choice.true_expr)?, optional(&choice.false_expr)?]))
        }
        Expr::Filter(filter) => {
            let to = filter.expr.as_ref().ok_or("a filter needs a value before it.")?;
            Term::Filter(applied("filter", filters::FILTERS, filter.name, to, &filter.args)?)
        }
        Expr::Test(test) => Term::Test(applied("test", filters::TESTS, test.name, &test.expr, &test.args)?),
        Expr::Call(_) => return Err("there are no functions; use a filter, as in `name | upper`.".to_owned()),
        other => return Err(format!("a workflow has no such {}.", other.description())),
    })
}

fn operation(kind: BinOpKind, left: Box<Term>, right: Box<Term>) -> Term {
    let sign = match kind {
        BinOpKind::ScAnd => return Term::And(left, right),
        BinOpKind::ScOr => return Term::Or(left, right),
        BinOpKind::Eq => "==",
        BinOpKind::Ne => "!=",
        BinOpKind::Lt => "<",
        BinOpKind::Lte => "<=",
        BinOpKind::Gt => ">",
        BinOpKind::Gte => ">=",
        BinOpKind::Add => "+",
        BinOpKind::Sub => "-",
        BinOpKind::Mul => "*",
        BinOpKind::Div => "/",
        BinOpKind::FloorDiv => "//",
        BinOpKind::Rem => "%",
        BinOpKind::Pow => "**",
        BinOpKind::Concat => "~",
        BinOpKind::In => "in",
    };
    Term::Operation(sign, left, right)
}

fn comparison(kind: CompareOpKind, left: Box<Term>, right: Box<Term>) -> Term {
    let kind = match kind {
        CompareOpKind::Eq => BinOpKind::Eq,
        CompareOpKind::Ne => BinOpKind::Ne,
        CompareOpKind::Lt => BinOpKind::Lt,
        CompareOpKind::Lte => BinOpKind::Lte,
        CompareOpKind::Gt => BinOpKind::Gt,
        CompareOpKind::Gte => BinOpKind::Gte,
        CompareOpKind::In => BinOpKind::In,
        CompareOpKind::NotIn => return Term::Not(Box::new(operation(BinOpKind::In, left, right))),
    };
    operation(kind, left, right)
}
