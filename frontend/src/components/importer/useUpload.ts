import { useEffect, useRef, useState } from "react";

import { api, ApiError, multipart, NO_ANSWER, refusal, type Schemas, unwrap } from "@/lib/client";

type Staged = Schemas["UploadState"];
type Fields = Parameters<typeof multipart>[0];
type Call<Answer> = (form: ReturnType<typeof multipart>) => Promise<{ data?: Answer }>;

export interface Upload {
  /** Set once the server has the files. One small file is sent with each call instead. */
  staged?: Staged;
  /** The share of the bytes that has been sent. */
  share: number;
  /** Makes a call with a form of these fields and the files, once those have arrived. */
  send: <Answer>(fields: Fields, call: Call<Answer>) => Promise<Answer>;
}

const SMALL = 1_000_000;

/** Sends files once, however often they are previewed. Leaving the page cancels it. */
export function useUpload(files: File[], keep = true): Upload {
  const [staged, setStaged] = useState<Staged>();
  const [share, setShare] = useState(0);
  const current = useRef<{ request: XMLHttpRequest; arrived: Promise<Staged> }>(undefined);
  const isMany = files.length > 1 || files.some((f) => f.size > SMALL || /\.zip$/i.test(f.name));

  useEffect(
    () => () => {
      current.current?.request.abort();
      current.current?.arrived.then(discard).catch(() => undefined);
      current.current = undefined;
    },
    [],
  );

  async function arrival(): Promise<Staged> {
    if (!current.current) {
      const request = new XMLHttpRequest();
      current.current = { request, arrived: stage(request, files, setShare) };
    }
    const attempt = current.current;
    try {
      const arrived = await attempt.arrived;
      setStaged(arrived);
      return arrived;
    } catch (error) {
      if (current.current === attempt && !(error as ApiError).isRefusal)
        current.current = undefined;
      throw error;
    }
  }

  async function send<Answer>(fields: Fields, post: Call<Answer>): Promise<Answer> {
    const call = (sent: Fields) => unwrap(post(multipart({ ...sent, ...fields })));
    if (!keep || !isMany) return call({ file: files });
    const { id } = await arrival();
    try {
      return await call({ upload: id });
    } catch (error) {
      // The server keeps files for an hour, and loses them when it restarts.
      if ((error as ApiError).status !== 404 || !current.current) throw error;
      current.current = undefined;
      return call({ file: files });
    }
  }

  return { staged, share: keep && isMany ? share : 1, send };
}

/** Not with fetch, which does not tell how much it has sent. */
function stage(request: XMLHttpRequest, files: File[], onShare: (share: number) => void) {
  return new Promise<Staged>((resolve, reject) => {
    request.open("POST", "/api/uploads");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onShare(loaded / total);
    request.onload = () =>
      request.status === 201
        ? resolve(request.response as Staged)
        : reject(refusal(request.status, request.response ?? {}));
    request.onerror = request.onabort = () => reject(new ApiError(NO_ANSWER, 0));
    request.send(multipart({ file: files }).body);
  });
}

function discard({ id }: Staged) {
  return api.DELETE("/api/uploads/{upload_id}", { params: { path: { upload_id: id } } });
}
