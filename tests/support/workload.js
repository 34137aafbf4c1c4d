// The tasks that token budgets and the benchmark are measured on.
const VERBS = [
  "Review",
  "Send",
  "Plan",
  "Update",
  "Book",
  "Draft",
  "Fix",
  "Call about",
  "Order",
  "Check",
];
const OBJECTS = [
  "the tax return",
  "the budget",
  "the slides",
  "the contract",
  "the insurance",
  "the website",
  "the invoice",
];
const PHRASES = [
  "before Friday",
  "for the team",
  "with the bank",
  "after lunch",
  "for next quarter",
  "at the office",
  "by email",
  "once more",
  "for the trip",
];
export const PROJECTS = ["Home", "Work", "Finance", "Health", "Travel"];

/** `firstDue` is a date such as 2027-01-04. */
export function task(i, firstDue) {
  return {
    title: `${VERBS[i % 10]} ${OBJECTS[i % 7]} ${PHRASES[i % 9]}`,
    project: PROJECTS[Math.floor(i / 2) % 5],
    priority: ["high", "medium", "low"][i % 3],
    status: i % 5 === 4 ? "doing" : "todo",
    due: new Date(Date.parse(firstDue) + (i % 50) * 86_400_000)
      .toISOString()
      .slice(0, 10),
  };
}

export async function fill(claude, count, firstDue) {
  for (let from = 0; from < count; from += 1000) {
    await claude.call("add_task", {
      each: Array.from({ length: Math.min(1000, count - from) }, (_, i) =>
        task(from + i, firstDue),
      ),
    });
  }
}
