import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { courseWith, fenced } from "../../cli/course.fixture.js";
import { marked } from "../../course/marking/marking.fixture.js";

const inMain = (body, name = "Bank", before = "") =>
  `${before}import java.util.*;\npublic class ${name} {\n  public static void main(String[] args) throws Exception {\n${body}\n  }\n}\n`;
const ASK = `System.out.print("Name: ");
String name = new Scanner(System.in).nextLine();
System.out.print("Amount: ");
int amount = new Scanner(System.in).nextInt();`;
const BODY = `${ASK}\nSystem.out.println(name + " has " + (100 - amount));`;

describe.runIf(tool("java"))("Java", { timeout: 120_000 }, () => {
  const bank = (keys = [], files = {}) =>
    marked(["source: _sol/*.java", "samples: ada.txt", ...keys], {
      "_sol/Bank.java": inMain(BODY),
      "ada.txt": "Name: [[Ada]]\nAmount: [[30]]\nAda has 70\n",
      ...files,
    });

  test("a right program is marked as it runs at a keyboard, however it is handed in", async () => {
    const course = bank();
    const helped = inMain(
      BODY.replace("100 - amount", "Account.left(amount)"),
      "Bank",
      "package hw.four;\n",
    );
    for (const files of [
      { "Bank-1.java": Buffer.from(`// Jos\xe9\n${inMain(BODY)}`, "latin1") },
      {
        "Main.java": Buffer.from(`\ufeff${inMain(BODY, "Main")}`, "utf16le"),
        "MainTest.java": inMain("", "MainTest"),
      },
      {
        "p/src/hw/four/Bank.java": helped,
        "p/src/hw/four/Account.java":
          "package hw.four;\nclass Account { static int left(int n) { return 100 - n; } }",
        "p/src/Old.java": "this does not compile",
        "p/out/Bank.class": "old",
      },
    ])
      expect(await course.mark(files)).toMatchObject({ code: 0, scores: [1] });
  });

  test("a mistake, an exception, a loop and a compiler's error name the student's own line", async () => {
    const course = bank(["timeout: 2"]);
    const first = async (body) => (await course.mark({ "Bank-2.java": inMain(body) })).results[0];
    expect(await first(BODY.replace("has", "owns"))).toMatchObject({
      score: 0,
      source: "Bank-2.java:8",
    });
    expect(await first(`${ASK}\nSystem.out.println(amount / 0);`)).toMatchObject({
      message: "ArithmeticException: / by zero",
      source: "Bank-2.java:8",
    });
    expect(await first(`${ASK}\nwhile (amount > 0) {}`)).toMatchObject({ source: "Bank-2.java:8" });
    course.put("bad/Bank-2.java", inMain("int x = y;"));
    expect(await course.expect(1, "check --submission bad --trust")).toContain(
      "Bank-2.java:4: error: cannot find symbol",
    );
    const two = { "A.java": inMain(BODY, "A"), "B.java": inMain(BODY, "B") };
    expect(await course.mark(two)).toMatchObject({ code: 2, scores: [null] });
  });

  test("a hidden driver reaches a class that an IDE has put in a package", async () => {
    const sum = (body) =>
      inMain(BODY).replace(/}\n$/, `static int sum(int a, int b) { return ${body}; }\n}`);
    const course = bank(
      ["hidden: [{ samples: _h/unit.txt, provide: _h/BankTest.java, points: 3 }]"],
      {
        "_sol/Bank.java": sum("a + b"),
        "_h/BankTest.java": inMain("System.out.println(Bank.sum(2, 3));", "BankTest"),
        "_h/unit.txt": "5\n[[:exit 0]]\n",
      },
    );
    expect((await course.mark({ "Bank.java": `package hw;\n${sum("b + a")}` })).scores).toEqual([
      1, 3,
    ]);
    expect((await course.mark({ "Bank.java": sum("a * b") })).scores).toEqual([1, 0]);
  });

  test("a seed fixes the random numbers and the clock", async () => {
    const course = courseWith({
      "in.txt": "",
      "Luck.java": inMain(
        `List<Integer> list = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8));
Collections.shuffle(list);
java.util.function.DoubleSupplier next = Math::random;
Thread.sleep(60_000);
System.out.println(list + " " + random() + " " + next.getAsDouble() + " " + new Random().nextLong());
System.out.println(java.util.concurrent.ThreadLocalRandom.current().nextInt(1, 9999));
System.out.println(java.time.LocalDate.now() + " " + new Date().getTime() / 60_000 + " " + new Random(42).nextInt());`,
        "Luck",
        "import static java.lang.Math.random;",
      ),
    });
    const recorded = async (name, seed) => {
      await course.expect(0, `record ${name} --program Luck.java --seed ${seed} --input in.txt`);
      return course.read(name);
    };
    const [one, other] = [await recorded("a.txt", 86_400), await recorded("b.txt", 86_401)];
    await course.expect(0, "check a.txt b.txt --program Luck.java");
    expect(one.split("\n")[1]).not.toBe(other.split("\n")[1]);
    // A day and a minute after 1970 began; and the first int of seed 42, by Random's specification.
    expect(one).toContain("1970-01-02 1441 -1170105035\n");
  });

  test("randomness that no seed can fix is named", async () => {
    const course = courseWith({
      "Id.java": inMain("System.out.println(UUID.randomUUID());", "Id"),
      "id.txt": "x\n[[:exit 0]]\n",
    });
    expect(await course.expect(1, "check id.txt --program Id.java")).toContain("uses UUID");
  });

  test("a game's run on a page is found from its source alone, and gets answers", async () => {
    const game = `int die = new Random().nextInt(6) + 1;
System.out.print("Guess: ");
new Scanner(System.in).nextInt();
System.out.println("It was " + die);`;
    const course = marked(["source: _sol/Die.java", "pages: p.md"], {
      "_sol/Die.java": inMain(game, "Die"),
      "p.md": fenced("Guess: 2\nIt was 4"),
    });
    expect(await course.expect(0, "build")).toMatch(/a +1 +recorded answers/);
    const other = game.replace("new Random().nextInt(6)", "(int) (Math.random() * 6)");
    expect((await course.mark({ "Die.java": inMain(other, "Die") })).scores).toEqual([1]);
    expect(course.all("site")).not.toHaveProperty("Die.java");
  });

  test("an exception reads as under java itself", async () => {
    const course = courseWith({ "Bank.java": inMain('Integer.parseInt("x");'), "in.txt": "" });
    execFileSync("javac", ["Bank.java"], { cwd: course.root });
    const real = execFileSync("sh", ["-c", "java Bank 2>&1; true"], {
      cwd: course.root,
      encoding: "utf8",
    });
    await course.run("record a.txt --program Bank.java --input in.txt");
    expect(course.read("a.txt")).toBe(`${real}[[:exit 1]]\n`);
  });
});

test("without a JDK, the message says how to install one", async () => {
  const course = courseWith({ "Bank.java": inMain(BODY), "a.txt": "Name: [[A]]\n" });
  const { code, said } = await course.run("check a.txt --program Bank.java", ".", { PATH: "" });
  expect([code, said]).toEqual([
    2,
    expect.stringMatching(/javac is not installed\. Install a JDK/),
  ]);
});
