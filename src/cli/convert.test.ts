import { expect, test } from "vitest";
import { cli, sample } from "./cli.fixture.js";

const convert = (program) =>
  cli(["convert", sample("sample-run-1"), "--to", "html", "--program", program]);

test.each(["./a.out", "main.cpp", "Main.java", "python3", "C:\\course\\a.py"])(
  "convert refuses --program %s",
  async (program) => {
    expect(await convert(program)).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("no page can run this"),
    });
  },
);

test.each(["a.pyz?v=2", "{{ '/x.wasm' | relative_url }}"])(
  "convert keeps --program %s",
  async (program) => {
    expect((await convert(program)).stdout).toContain(`<sample-run program="${program}">`);
  },
);
