// The reviews that this tab has had. Asking again takes time, and an estimate may come out otherwise.
import { fromBinary, toBinary } from "@bufbuild/protobuf";

import { Analysis_ReviewSchema as ReviewSchema, type Analysis_Review as Review } from "../protocol";
import { Stored } from "./stored";
import { analyse } from "./study";

const kept = new Stored("reviews", { all: [] as [string, number[]][] }, "sessionStorage");
const mostKept = 5;

export function keptReview(gameId: string): Review | undefined {
  const [, bytes] = kept.value.all.find(([id]) => id === gameId) ?? [];
  return bytes && fromBinary(ReviewSchema, new Uint8Array(bytes));
}

export async function fetchReview(gameId: string): Promise<Review> {
  const review = await analyse({ case: "reviewGameId", value: gameId }, "review");
  const others = kept.value.all.filter(([id]) => id !== gameId).slice(0, mostKept - 1);
  kept.set({ all: [[gameId, [...toBinary(ReviewSchema, review)]], ...others] });
  return review;
}
