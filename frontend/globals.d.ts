interface Window {
  /** Set by `static/scripts/theme.js`. Any other value than a theme's name follows the system. */
  applyTheme(chosen: string | null): void;
}

// What the playground uses of the libraries in `static/playground/vendor`.
interface Operation {
  query: string;
  operationName?: string;
  variables?: Record<string, unknown>;
}
declare const GraphiQL: {
  GraphQL: {
    parse(source: string): object;
    getOperationAST(document: object, name?: string): { operation: string; name?: { value: string } } | null;
  };
};
declare const React: { createElement(component: unknown, properties: object): unknown };
declare const ReactDOM: { createRoot(root: Element | null): { render(element: unknown): void } };
declare const graphqlWs: {
  createClient(options: object): { iterate(operation: Operation): AsyncIterable<unknown> };
};
