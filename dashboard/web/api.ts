import { language, t } from "./language";
import { prefersWestern } from "./pieces";

export type GameName = "chess" | "xiangqi";

export interface Rating {
  generation?: number;
  anchor?: string;
  elo: number;
  error: number;
  rating?: number | null;
  rating_error?: number | null;
}

export interface Point {
  generation: number;
  value_loss: number;
  policy_loss: number;
  held_out_value_loss: number | null;
  held_out_policy_loss: number | null;
  positions_per_second: number | null;
  game_length: number | null;
}

export interface Worker {
  name: string;
  threads: number;
  games: number;
  rejected_games: number;
  positions_per_second: number;
  network_lag: number | null;
}

export interface Run {
  run_id: string;
  /** The run's folder, quoted for a shell. */
  folder_word: string;
  game: GameName;
  live: boolean;
  rating: number | null;
  rating_error: number | null;
  /** Whether self-play starts from a book or from Chess960 positions. */
  other_starts: boolean;
  verdict: string;
  verdict_reason: string;
  verdict_phrase: string;
  verdict_figures: string[];
  games: number;
  positions: number;
  seconds: number;
  generation: number;
  best_generation: number;
  held_generations: number[];
  endings: Record<string, number>;
  ratings: Rating[];
  history: Point[];
  workers: Worker[];
  cross_table: { first: string; second: string; games: number; points: number }[];
}

export interface Discoveries {
  openings: { generation: number; lines: { moves: string[]; share: number }[] }[];
  piece_values: { piece: string; implied: number; traditional: number }[];
}

export interface Move {
  move: string;
  from: string;
  to: string;
  capture: boolean;
  rook?: string;
  text: string;
  after: Position;
}
export interface PlayedMove extends Move {
  comment: string;
}
export interface Position {
  fen: string;
  side: 0 | 1;
  number: number;
  check: boolean;
}

export interface GameView {
  game: GameName;
  /** Before the first move. */
  comment: string;
  tags: { name: string; value: string }[];
  positions: Position[];
  moves: PlayedMove[];
  result: string;
  explanation: string;
  details: string[];
  pgn: string;
  legal?: Move[];
}

export interface GameList {
  begin: number;
  end: number;
  games: (
    | { number: number; error: string }
    | {
        number: number;
        game: GameName;
        first: string;
        second: string;
        result: string;
        reason: string;
        plies: number;
      }
  )[];
}

export type Mark = "inaccuracy" | "mistake" | "blunder";
export interface JudgedPly {
  /** The first player's expected score after it, from 0 to 1. */
  score: number;
  mark: Mark | null;
  /** In its place, if it is marked. */
  better: Move[];
}
export interface Analysis {
  plies: JudgedPly[];
  /** Milliseconds until the server will do more. */
  wait: number;
}

/** The server has answered, and said no. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    reason: string,
  ) {
    super(t("Refused: $0", reason));
  }
}
/** It has not answered. */
export class Outage extends Error {}

const TOO_MANY_REQUESTS = 429;
const PATIENCE_MILLISECONDS = 60_000;

export const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** How the server should write moves and explanations: for a query, and for the board's body. */
export const styleQuery = (): string =>
  `language=${language()}${prefersWestern() ? "&western=1" : ""}`;
export const withStyle = (body: object): string =>
  JSON.stringify({ ...body, language: language(), western: prefersWestern() });

export async function call(path: string, body?: Blob | string): Promise<Response> {
  const token = sessionStorage.getItem("token");
  for (let attempt = 1; ; ++attempt) {
    const response = await fetch(`api/${path}`, {
      method: body === undefined ? "GET" : "POST",
      headers: token ? { Authorization: `Bearer ${encodeURIComponent(token)}` } : {},
      body,
      signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
    }).catch(() => {
      throw new Outage(t("The dashboard does not answer."));
    });
    if (response.ok) return response;
    if (response.status === TOO_MANY_REQUESTS && attempt < 10) {
      await pause(300 * attempt);
      continue;
    }
    const json = response.headers.get("Content-Type") === "application/json";
    throw new Refusal(
      response.status,
      json ? ((await response.json()) as { error: string }).error : await response.text(),
    );
  }
}

export async function ask<T>(path: string, body?: Blob | string): Promise<T> {
  return (await (await call(path, body)).json()) as T;
}
