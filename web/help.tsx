// The ways to write what a form takes, each with an example to click.

import type { JSX } from "preact";

export type Way = readonly [example: string, meaning: string];

interface HelpProps {
  readonly summary: string;
  readonly ways: readonly Way[];
  /** The page of the manual that has the rest. */
  readonly page: string;
  onTry(example: string): void;
}

export function Help({ summary, ways, page, onTry }: HelpProps): JSX.Element {
  return (
    <details class="help">
      <summary>{summary}</summary>
      <dl>
        {ways.map(([example, meaning]) => (
          <div key={example} class="way">
            <dt>
              <button type="button" class="example" onClick={() => onTry(example)}>
                {example}
              </button>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <p>
        <a href={`manual/docs/${page}.html`}>The manual</a> has the rest.
      </p>
    </details>
  );
}
