// A pencil problem: its question, the box for an answer, and three buttons.
import { find, findAll } from "./page.js";

/**
 * @param {HTMLFormElement} root
 * @param {(name: string, ...rest: unknown[]) => Promise<any>} call
 */
export function livePencil(root, call) {
  const [question, actions, box, reply] = [".question", ".actions", "input", ".reply"].map((part) => find(part, root));

  async function ask(/** @type {string} */ action) {
    const html = await call("pencil", Number(root.dataset.pencil), action, box.value);
    const isQuestion = action === "question" || action === "next";
    (isQuestion ? question : reply).innerHTML = html;
    if (isQuestion) [box.value, reply.innerHTML, actions.disabled] = ["", "", false];
  }

  // Setting mathematics holds Python up, so the fresh numbers are asked for only as the reader comes near.
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      ask("question");
    },
    { rootMargin: "100% 0px" },
  );
  root.onsubmit = (event) => {
    event.preventDefault();
    ask("check");
  };
  for (const button of findAll("button[value]", root)) button.onclick = () => ask(button.value);

  function stop() {
    observer.disconnect();
    actions.disabled = true;
  }

  return { start: () => observer.observe(root), stop };
}
