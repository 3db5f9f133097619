// GraphiQL, talking to this server: over HTTP, and over a socket for subscriptions.
import { keepAccessible } from "./accessibility.js";
import { examples } from "./examples.js";
import { fill, remember } from "./placeholders.js";
import { memoryStorage, removeStoredTabs } from "./storage.js";

/**
 * @param {Operation} operation
 * @param {Record<string, string>} headers
 */
async function post(operation, headers) {
  const response = await fetch("/graphql", {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(operation),
    // Signing in here must not replace the app's own session.
    credentials: "omit",
  });
  const reply = await response.json();
  remember(reply.data);
  return reply;
}

/**
 * Each subscription has a socket of its own, since each tab may name another player.
 * @param {Operation} operation
 * @param {Record<string, string>} connectionParams
 */
function subscribe(operation, connectionParams) {
  const url = `${location.origin.replace("http", "ws")}/graphql`;
  return graphqlWs.createClient({ url, connectionParams }).iterate(operation);
}

/**
 * @param {Operation} operation
 * @param {{ headers?: Record<string, string> }} [options]
 */
async function fetcher(operation, { headers = {} } = {}) {
  if (operation.operationName === "IntrospectionQuery") return post(operation, {});
  try {
    const { parse, getOperationAST } = GraphiQL.GraphQL;
    const parsed = parse(operation.query);
    // For a moment after a change of tab, GraphiQL still gives the previous tab's operation name.
    const chosen = getOperationAST(parsed) ?? getOperationAST(parsed, operation.operationName);
    const filled = { query: operation.query, operationName: chosen?.name?.value, variables: fill(operation.variables ?? {}) };
    return (chosen?.operation === "subscription" ? subscribe : post)(filled, fill(headers));
  } catch (error) {
    return { errors: [{ message: /** @type {Error} */ (error).message }] };
  }
}

removeStoredTabs();
const root = /** @type {Element} */ (document.getElementById("playground"));
keepAccessible(root);
ReactDOM.createRoot(root).render(
  React.createElement(GraphiQL, {
    fetcher,
    storage: memoryStorage,
    defaultTabs: examples,
    defaultEditorToolsVisibility: true,
    shouldPersistHeaders: false,
    forcedTheme: document.documentElement.dataset.theme === "light" ? "light" : "dark",
  }),
);
