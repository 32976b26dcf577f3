//! Whether a view can be used by everyone: axe-core's rules, and nothing cut off.

use serde_json::json;

use super::driver::Window;

const AXE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../node_modules/axe-core/axe.min.js");

const FINDINGS: &str = r#"const done = arguments[0], root = document.documentElement;
    const wide = [root, ...document.querySelectorAll('aside, aside .view > .scroll')].filter(it => it.scrollWidth > it.clientWidth + 1);
    const isSerious = ({ impact }) => impact === 'serious' || impact === 'critical';
    axe.run(document, { resultTypes: ['violations'] }).then(({ violations }) => done([
        ...wide.map(it => `${it.tagName} is wider than its place`),
        ...violations.filter(isSerious).flatMap(({ id, nodes }) => nodes.map(it => `${id}: ${it.html} ${it.failureSummary}`)),
    ]), error => done([String(error)]))"#;

impl Window {
    /// Fails on a serious finding in what shows now, in light or dark. Also takes the pictures `NAME` and `NAME-dark`.
    #[track_caller]
    pub fn audit(&self, name: &str) {
        if self.script("return 'axe' in window", []) != true {
            self.script(&std::fs::read_to_string(AXE).expect("axe-core is installed; scripts/test installs it"), []);
        }
        // A button that is enabled halfway through would be judged by its disabled colours.
        let unseen = ":is(.approval, .waiting > div) button:disabled, :is(.choice, .suggestion):disabled";
        self.wait("what has just come to take clicks", || self.count(unseen) == 0);
        for (theme, picture) in [("dark", format!("{name}-dark")), ("light", name.to_owned())] {
            // A colour that is still changing would be judged halfway.
            let apply = "document.documentElement.dataset.theme = arguments[0];
                document.getAnimations().filter(it => it instanceof CSSTransition).forEach(it => it.finish())";
            self.script(apply, [theme.into()]);
            self.picture(&picture);
            assert_eq!(self.await_script(FINDINGS), json!([]), "{name} in {theme}");
        }
    }
}
