import { changed } from "../model/changes";
import { go, query, rewrite } from "../model/place";

type Setter = (value: string, isStepForBack?: boolean) => void;

/**
 * State that is kept in the link's query, so that Back, a reload and a shared link all find it.
 * The `usual` value is left out of the link.
 */
export function useParameter(name: string, usual: string): [string, Setter] {
  const set: Setter = (value, isStepForBack) => {
    const next = query();
    if (value === usual) next.delete(name);
    else next.set(name, value);
    const search = next.toString();
    (isStepForBack ? go : rewrite)(location.pathname + (search && `?${search}`));
    changed();
  };
  return [query().get(name) ?? usual, set];
}
