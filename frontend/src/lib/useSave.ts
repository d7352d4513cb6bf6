import { useMutation } from "@tanstack/react-query";

import { download } from "@/lib/download";

type Fetch = () => Promise<{ data?: Blob; response: Response }>;

/** Saves a file under the server's name for it. Unlike a link, this shows waiting and errors. */
export function useSave() {
  return useMutation({
    async mutationFn(fetchFile: Fetch) {
      const { data, response } = await fetchFile();
      const name = response.headers.get("Content-Disposition")?.split("UTF-8''")[1];
      if (data) download(data, decodeURIComponent(name ?? "download"));
    },
  });
}
