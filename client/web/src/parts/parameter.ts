import { changed } from "../model/changes";
import { rewrite } from "../model/place";

/**
 * State that is kept in the link's query, so that Back, a reload and a shared link all find it.
 * The `usual` value is left out of the link. Setting it makes no step for Back.
 */
export function useParameter(name: string, usual: string): [string, (value: string) => void] {
  const set = (value: string) => {
    const query = new URLSearchParams(location.search);
    if (value === usual) query.delete(name);
    else query.set(name, value);
    const search = query.toString();
    rewrite(location.pathname + (search && `?${search}`));
    changed();
  };
  return [new URLSearchParams(location.search).get(name) ?? usual, set];
}
