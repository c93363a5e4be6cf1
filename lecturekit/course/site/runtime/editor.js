// A blank's editor. The build bundles this file with CodeMirror.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/**
 * @param {HTMLElement} parent
 * @param {{text: string, label: string, changed: (text: string) => void, submit: () => void}} options
 */
export function editor(parent, { text, label, changed, submit }) {
  const run = () => {
    submit();
    return true;
  };
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      keymap.of([
        { key: "Shift-Enter", run },
        { key: "Mod-Enter", run },
      ]),
      keymap.of([indentWithTab, ...defaultKeymap, ...historyKeymap]),
      [python(), indentUnit.of("    "), indentOnInput(), bracketMatching(), syntaxHighlighting(classHighlighter)],
      [history(), lineNumbers(), EditorView.lineWrapping],
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions[0].annotation(Transaction.remote)) changed(state.doc.toString());
      }),
    ],
  });
  const replace = (/** @type {string} */ insert, remote = false) =>
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      annotations: Transaction.remote.of(remote),
    });
  return {
    text: () => view.state.doc.toString(),
    replace,
    /** Show what another tab has typed, without calling `changed`. */
    mirror: (/** @type {string} */ insert) => replace(insert, true),
  };
}
