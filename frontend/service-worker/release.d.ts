/** The bundler puts this in front of the service worker. */
declare const release: {
  id: string;
  files: string[];
  routes: {
    languages: string[];
    pages: { paths: string[]; query: string | null; onDevice: boolean; shells: Record<string, string> }[];
  };
};
