import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { courseWith } from "../../cli/course.fixture.js";
import { feedbackNames } from "./feedback.js";
import { sheetOf } from "./sheet.js";
import { openClass } from "./students.js";

/** Each student's files, which must be the same from a folder, a zip, and a zip with a folder in it. */
async function sorted(paths) {
  const zipOf = (prefix) =>
    zipSync(Object.fromEntries(paths.map((path) => [prefix + path, Buffer.from("x")])));
  const { at } = courseWith({
    ...Object.fromEntries(paths.map((path) => [`class/${path}`, "x"])),
    "flat.zip": zipOf(""),
    "wrapped.zip": zipOf("submissions/"),
  });
  const all = ["class", "flat.zip", "wrapped.zip"].map(async (name) => {
    const { students, strays, close } = await openClass(at(name), ["age.c"]);
    const rows = students.map(async ({ name, id, notes, entries }) =>
      [name, id, (await entries()).map(({ path }) => path).sort(), ...notes].join("|"),
    );
    return Promise.all([...rows, ...strays]).finally(close);
  });
  const [first, ...others] = await Promise.all(all);
  expect(others).toEqual([first, first]);
  return first;
}

test("Canvas's names, as its content_zipper.rb makes them", async () => {
  expect(
    await sorted([
      "doejan_LATE_101_9001_age-2.c",
      "doejan_LATE_101_9002_part_2_notes.txt",
      "doejan_102_9003_age.c",
      "müllerjörg_103_9004_age.c",
      "müllerjörg_LATE_103_9100_age-1.c",
      "anon_x7Yz2_9005_hw_1_2_a.zip",
      "LATE_anon_b8Kq1_9006_age.c",
      "roesam_104_text.html",
      "starter.c",
      ".DS_Store",
    ]),
  ).toEqual([
    "anon_b8Kq1|anon_b8Kq1|age.c|late",
    "anon_x7Yz2|anon_x7Yz2|hw_1_2_a.zip",
    "doejan|101|age-2.c,part_2_notes.txt|late",
    "doejan|102|age.c",
    "müllerjörg|103|age-1.c|late|an earlier age.c was left out",
    "roesam|104|text.html",
    "starter.c",
  ]);
});

test("Moodle's names, as its downloader.php makes them", async () => {
  expect(
    await sorted([
      "Jan Doe_201_assignsubmission_file_/src/age.c",
      "Jan Doe_201_assignsubmission_onlinetext_/onlinetext.html",
      "Jan Doe_202_assignsubmission_file/hw.zip",
      "Participant_203_assignsubmission_file_my_age.c",
      "Default group_assignsubmission_file/age.c",
    ]),
  ).toEqual([
    "Default group||age.c",
    "Jan Doe|201|onlinetext.html,src/age.c",
    "Jan Doe|202|hw.zip",
    "Participant|203|my_age.c",
  ]);
});

test("one folder, zip or file for each student", async () => {
  expect(
    await sorted(["ada/age.c", "bo.zip", "cy.c", "cy.h", "s10.rar", "s9.py", "roster.csv"]),
  ).toEqual([
    "ada||age.c",
    "bo||bo.zip",
    "cy||cy.c,cy.h",
    "s9||s9.py",
    "s10||s10.rar",
    "roster.csv",
  ]);
});

test("no cell of the sheet can become a formula, and a missing mark is empty", () => {
  const student = (name, scores, reason) => ({ name, id: "", scores, reason, notes: [] });
  const students = [student("=1+1", [0.1, 0.2]), student('a;=b, "c"\n@d', [1, null], "-why")];
  const tests = [{ name: "+t" }, { name: "u" }];
  expect(sheetOf({ tests, maxScore: 2, students })).toBe(
    `\ufeffstudent,id,score,max_score,'+t,u,note\r\n'=1+1,,0.3,2,0.1,0.2,\r\n"a;'=b, ""c"" @d",,,2,1,,'-why\r\n`,
  );
});

test("each student's feedback has a file of its own, on any system", () => {
  const students = ["Ada", "ada", "../x", "CON"].map((name) => ({ name, id: "" }));
  expect(feedbackNames(students)).toEqual(
    ["Ada", "ada-2", "___x", "CON_"].map((name) => `feedback/${name}.txt`),
  );
});
