import type { Analysis, DraftRequest as Draft } from "@/lib/analysis";

type Step = NonNullable<Draft["preprocessing"]>[number];

/** The steps that no search picked. */
function ownSteps({ preprocessing = [], picked_from, picked }: Draft): Step[] {
  if (!picked) return picked_from ? [] : preprocessing;
  const own = picked.own_steps?.map((each) => JSON.stringify(each));
  return preprocessing.filter(
    (each) => !picked.steps?.includes(each.step) || own?.includes(JSON.stringify(each)),
  );
}

/** What turns a search's request into that of its candidate. */
export function candidateChanges(search: Analysis, rank: number): Draft | null {
  const { result, request, submitted } = search;
  const candidates = result?.search?.candidates ?? [];
  const candidate = candidates[rank - 1];
  if (!candidate) return null;
  const { method, preprocessing, scaling, params } = candidate;
  // The search may itself have started from what an earlier one picked.
  const own_steps = ownSteps(request);
  const before = request.preprocessing.filter((step) => !own_steps.includes(step));
  const steps = [...before, ...preprocessing.slice(request.preprocessing.length)];
  const wasPicked = request.picked_from && (request.picked ?? request).scaling === scaling;
  const picksScaling = wasPicked || candidates.some((each) => each.scaling !== request.scaling);
  return {
    method,
    params,
    preprocessing,
    scaling: picksScaling ? scaling : submitted.scaling,
    search: null,
    picked_from: candidates.length,
    picked: {
      method: candidates.some((each) => each.method !== method) ? method : null,
      params,
      scaling: picksScaling ? scaling : null,
      steps: steps.map(({ step }) => step),
      own_steps,
    },
  };
}

/** The changes that take back what is left of a search's pick, and the names of those parts. */
export function unpick(draft: Draft) {
  const { method, scaling, params = {}, preprocessing = [] } = draft;
  const picked = draft.picked ?? (draft.picked_from ? draft : {});
  const [steps, entries] = [ownSteps(draft), Object.entries(params)];
  const own = entries.filter(([name, value]) => value == null || value !== picked.params?.[name]);
  const parts: [string, unknown, Draft][] = [
    ["the parameters", own.length < entries.length, { params: Object.fromEntries(own) }],
    ["the method", method && method === picked.method, { method: undefined, params: undefined }],
    ["the scaling", scaling && scaling === picked.scaling, { scaling: null }],
    ["the steps that it added", steps.length < preprocessing.length, { preprocessing: steps }],
  ];
  const left = parts.filter(([, isLeft]) => isLeft);
  const changes: Draft = { picked_from: null, picked: null };
  for (const [, , change] of left) Object.assign(changes, change);
  return { changes, names: left.map(([name]) => name) };
}
