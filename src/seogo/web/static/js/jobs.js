/** The five jobs, as their first screens present them. */

import { say } from "./language.js";

/**
 * @typedef {object} Choice An option of a job. Its first value is the default.
 * @property {string} name
 * @property {string} label
 * @property {[value: string | number | boolean | null, label: string][]} values
 * @property {string} [job] The only direction that has it.
 *
 * @typedef {object} Job
 * @property {string} seal
 * @property {string} name
 * @property {string} title
 * @property {string} lead
 * @property {string} hint
 * @property {string} action
 * @property {Choice[]} choices
 */

/** The files in static/examples. @type {Record<string, string[]>} */
export const EXAMPLES = {
  punctuation: ["hanmun.txt"],
  hanja: ["constitution.txt"],
  hangul: ["declaration.txt"],
  dating: ["hunminjeongeum.txt", "dongnip-sinmun.txt"],
  linking: ["prints-ja.csv", "prints-en.csv"],
  vocabulary: [],
};

/** @returns {Record<string, Job>} */
export function jobs() {
  const formats = say(
    "HWP, HWPX, DOCX, PDF, XML, HTML, tables or text.",
    "HWP, HWPX, DOCX, PDF, XML, HTML, 표, 텍스트.",
  );
  return {
    punctuation: {
      seal: "標點",
      name: say("Punctuation", "표점"),
      title: say("Punctuate Classical Chinese", "한문에 표점 찍기"),
      lead: say(
        "Seogo drafts the marks and shows where it is in doubt. Your characters are never changed.",
        "표점 초안을 만들고 의심스러운 곳을 알려 줍니다. 원문의 글자는 바꾸지 않습니다.",
      ),
      hint: `${say("Paste the text here, or choose a file:", "한문을 붙여 넣거나 파일을 고르세요:")} ${formats}`,
      action: say("Punctuate", "표점 찍기"),
      choices: [
        {
          name: "marks",
          label: say("Marks", "부호"),
          values: [
            ["seven", say("Seven: , 。 · ? ! 《 》", "일곱 가지: , 。 · ? ! 《 》")],
            ["full", say("Also colons and quotes", "쌍점과 따옴표까지")],
            ["breaks", say("Breaks only: 。", "구두만: 。")],
          ],
        },
        {
          name: "redo",
          label: say("Marks already there", "이미 있는 표점"),
          values: [
            [false, say("Keep", "그대로 두기")],
            [true, say("Replace", "새로 찍기")],
          ],
        },
        {
          name: "wrapped",
          label: say("Lines are", "행 바꿈"),
          values: [
            [null, say("Detected", "자동 판단")],
            [false, say("Passages (--no-wrapped)", "문단의 끝 (--no-wrapped)")],
            [true, say("Wrapped columns", "이어지는 글")],
          ],
        },
      ],
    },
    hanja: {
      seal: "漢字",
      name: say("Hanja", "한자"),
      title: say("Hangul to mixed script, and back", "한글과 국한문 서로 바꾸기"),
      lead: say(
        "Each Sino-Korean word gets its Hanja from its context, with the other candidates a key away.",
        "문맥에 맞는 한자를 골라 줍니다. 다른 후보도 뜻과 함께 바로 고를 수 있습니다.",
      ),
      hint: `${say("Paste Korean text here, or choose a file:", "글을 붙여 넣거나 파일을 고르세요:")} ${formats}`,
      action: say("Convert", "변환하기"),
      choices: [
        {
          name: "job",
          label: say("Direction", "방향"),
          values: [
            ["hanja", "한글 → 漢字"],
            ["hangul", "漢字 → 한글"],
          ],
        },
        {
          name: "preset",
          job: "hanja",
          label: say("In the manner of", "표기 방식"),
          values: [
            ["modern", say("Today's prose", "오늘날의 글")],
            ["historical", say("The press of the 1920s–40s", "1920~40년대 신문")],
          ],
        },
        {
          name: "north",
          job: "hangul",
          label: say("Initial-sound law", "두음 법칙"),
          values: [
            [false, say("Apply", "적용")],
            [true, say("Leave off, as in the North", "적용 안 함(북한식)")],
          ],
        },
      ],
    },
    dating: {
      seal: "年代",
      name: say("Dating", "연대"),
      title: say("Date an old Hangul text", "옛 한글 문헌의 연대 추정"),
      lead: say(
        "When was this copy written down? See the likely decades, and the spellings that say so.",
        "이 본은 언제 적혔을까요? 가능성이 높은 연대와 그 근거가 된 표기를 보여 줍니다.",
      ),
      hint: say(
        "Paste a text in its original spelling, or choose several files to see them on one timeline.",
        "원래 표기 그대로 붙여 넣으세요. 파일을 여러 개 고르면 한 연표에서 견주어 볼 수 있습니다.",
      ),
      action: say("Date", "연대 추정하기"),
      choices: [],
    },
    linking: {
      seal: "連結",
      name: say("Linking", "연결"),
      title: say("Link two catalogues", "두 소장품 목록 연결하기"),
      lead: say(
        "Find the same works across languages, with the words that link each pair.",
        "언어가 다른 두 목록에서 같은 작품을 찾고, 근거가 된 낱말을 보여 줍니다.",
      ),
      hint: say(
        "Paste cells from a spreadsheet, with their headings, or choose a CSV, xlsx or JSON file.",
        "열 이름과 함께 셀을 붙여 넣거나 CSV, xlsx, JSON 파일을 고르세요.",
      ),
      action: say("Map the columns", "열 맞추기"),
      choices: [
        {
          name: "one_to_one",
          label: say("A counterpart may match", "상대 레코드 하나에"),
          values: [
            [false, say("Several records", "여러 레코드 연결")],
            [true, say("One record only", "한 레코드만 연결")],
          ],
        },
      ],
    },
    vocabulary: {
      seal: "語彙",
      name: say("Vocabulary", "어휘"),
      title: say("Forecast exam vocabulary", "수능 영어 어휘 예측"),
      lead: say(
        "The English words most likely to be in the next CSAT, and how such lists fared on past exams.",
        "다음 수능에 나올 가능성이 높은 단어와, 같은 방법이 지난 시험에서 거둔 성적을 보여 줍니다.",
      ),
      hint: say(
        "Seogo knows the past exams. To add a newer one, paste it here, or choose files named like 2025-11_csat.pdf.",
        "지난 시험은 이미 들어 있습니다. 새 시험을 더하려면 붙여 넣거나 2025-11_csat.pdf 같은 이름의 파일을 고르세요.",
      ),
      action: say("Forecast", "예측하기"),
      choices: [
        {
          name: "top",
          label: say("Words", "단어 수"),
          values: [1000, 300, 2000, 5000].map((size) => [size, String(size)]),
        },
        {
          name: "level",
          label: say("Level", "수준"),
          values: [
            ["secondary", say("Above elementary", "초등 어휘 제외")],
            ["all", say("All", "전체")],
          ],
        },
      ],
    },
  };
}
