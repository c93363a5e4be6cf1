// A pencil problem: its question, the box for an answer, and three buttons.
import { find, findAll } from "./page.js";

/**
 * @param {HTMLFormElement} root
 * @param {(name: string, ...rest: unknown[]) => Promise<any>} call
 */
export function livePencil(root, call) {
  const [question, actions, box, reply] = [".question", ".actions", "input", ".reply"].map((part) => find(part, root));
  const opening = question.innerHTML;

  function pose(/** @type {string} */ html) {
    if (question.innerHTML !== html) question.innerHTML = html;
    [box.value, reply.innerHTML, actions.disabled] = ["", "", false];
  }

  async function ask(/** @type {string} */ action) {
    const html = await call("pencil", Number(root.dataset.pencil), action, box.value);
    if (action === "next") pose(html);
    else reply.innerHTML = html;
  }

  root.onsubmit = (event) => {
    event.preventDefault();
    ask("check");
  };
  for (const button of findAll("button[value]", root)) button.onclick = () => ask(button.value);

  function stop() {
    actions.disabled = true;
  }

  return { start: (/** @type {string} */ html) => pose(html || opening), stop };
}
