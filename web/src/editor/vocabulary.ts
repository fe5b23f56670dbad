// The keys and functions of the notation. A test holds them to docs/notation.md, and has the
// library read each example.

export type Term = [name: string, example: string, purpose: string];

export const KEYS: Term[] = [
  ["piles", "x, y", "Names the piles. A list of any length is a[n]"],
  ["both", "x -= 1..3", "A move that either player may make"],
  ["left", "x -= 2", "A move for the first of the named players"],
  ["right", "y -= 2", "A move for the second of the named players"],
  ["players", "Ann, Bob", "The players' names. A third name allows draws"],
  ["play", "misere", "What befalls a player who cannot move: normal, misere or draw"],
  ["end", "last mover wins if x == y", "Where the game is over, though moves are left"],
  ["where", "x >= y", "What every position must meet"],
  ["const", "k = 3", "A constant, which gets a control"],
  ["def", "half(k) = k // 2", "A value or a function of your own"],
  ["signed", "x", "The piles that may be negative"],
  ["octal", "0.77", "A whole game on a list, by its octal code"],
  ["input", "t, t times (x y)", "How a judge lays out the cases"],
  ["limits", "1 <= x, y <= 10^9", "What the statement promises of the input"],
  ["start", "y = 0", "A pile that the input does not hold"],
  ["output", "len(winning)", "What to print, if not the winner's name"],
];

export const FUNCTIONS: Term[] = [
  ["abs", "(x - y)", "The size of a number, without its sign"],
  ["min", "(x, y)", "The least of some numbers, or of a list"],
  ["max", "(x, y)", "The greatest of some numbers, or of a list"],
  ["xor", "(v % 4 for v in a)", "The bitwise xor of some numbers, or of a list"],
  ["sum", "(a)", "The total of a list"],
  ["len", "(a)", "How many members a list has"],
  ["any", "(v > 1 for v in a)", "Whether some member is true"],
  ["all", "(v > 1 for v in a)", "Whether every member is true"],
  ["gcd", "(x, y)", "The greatest common divisor"],
  ["lcm", "(x, y)", "The least common multiple"],
  ["prime", "(x)", "Whether a number is prime"],
  ["isqrt", "(x)", "The square root, rounded down"],
  ["bit_length", "(x)", "How many binary digits a number has"],
  ["bit_count", "(x)", "How many of its binary digits are 1"],
  ["divisors", "(x)", "The divisors, rising"],
  ["factors", "(x)", "The prime factors with repeats, rising"],
  ["range", "(1, x)", "The numbers from the first up to the second, which is left out"],
  ["sorted", "(a)", "A list in rising order"],
  ["set", "(a)", "The distinct members, rising"],
  ["accumulate", "(a)", "The running sums"],
  ["combinations", "(a, 2)", "Each way to choose so many members"],
  ["partitions", "(x)", "Each way to write a number as a sum"],
  ["product", "(0..v for v in a)", "Each way to choose one member from every list"],
];

/** Functions that mean something only after one key. */
export const OWN_FUNCTIONS: Record<string, Term[]> = {
  limits: [["total", "(n)", "The sum of a number over all the cases of a file"]],
  output: [
    ["wins", "(x=1)", "Whether the starter wins, with any of the piles replaced"],
    ["winner", "(x=1)", "The winner's name, with any of the piles replaced"],
  ],
};
