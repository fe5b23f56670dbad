//! What a program in Java brings with it: fast input and output, and lists of plain numbers.

use super::dialect::Sections;
use crate::program::languages::text::NO_NUMBER;
use crate::program::tree::Width::{Narrow, Wide};

const STREAMS: &str = r"static final PrintWriter output = new PrintWriter(
    new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8), 1 << 16));
static final byte[] buffer = new byte[1 << 16];
static int next, filled;

// The next byte of the input, or -1 at its end.
static int peek() {
    if (next == filled) {
        try {
            filled = System.in.read(buffer);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        next = 0;
    }
    return filled < 0 ? -1 : buffer[next] & 255;
}

static boolean hasInput() {
    while (peek() >= 0 && peek() <= ' ') next++;
    return peek() >= 0;
}

static void fail(String message) {
    output.flush();
    System.err.println(message);
    System.exit(1);
}";

const READ: &str = r#"static long read(long low, long high) {
    boolean isNegative = hasInput() && peek() == '-';
    if (isNegative || peek() == '+') next++;
    boolean isNumber = peek() > ' ';
    long value = 0;
    for (; peek() > ' '; next++) {
        int digit = peek() - '0';
        isNumber &= 0 <= digit && digit <= 9 && value <= (Long.MAX_VALUE - digit) / 10;
        value = 10 * value + digit;
    }
    if (isNegative) value = -value;
    if (!isNumber || value < low || value > high) {
        fail("NO_NUMBER from " + low + " to " + high);
    }
    return value;
}"#;

const WIDE_READ: &str = r#"static BigInteger wideRead(BigInteger low, BigInteger high) {
    StringBuilder word = new StringBuilder();
    for (hasInput(); peek() > ' '; next++) word.append((char) peek());
    try {
        BigInteger value = new BigInteger(word.toString());
        if (low.compareTo(value) <= 0 && value.compareTo(high) <= 0) return value;
    } catch (NumberFormatException error) {
        // It is refused below.
    }
    fail("NO_NUMBER from " + low + " to " + high);
    return null;
}"#;

/// In these, `INT` stands for the type of a number, `READ` for its reader and `LIST` for a list of them.
/// The array grows as it is read, so a length that the input does not bear out takes no memory.
const READ_LIST: &str = "static INT[] READList(long length, INT low, INT high) {
    INT[] list = {};
    for (int i = 0; i < length; i++) {
        if (i == list.length) list = Arrays.copyOf(list, (int) Math.min(length, 2L * i + 1024));
        list[i] = READ(low, high);
    }
    return list;
}";

const LIST: &str = "// A list that grows, with none of the boxes of an ArrayList.
static final class LIST {
    INT[] items;
    int size;

    LIST(INT... start) {
        items = start;
        size = start.length;
    }

    INT get(long index) {
        return items[(int) index];
    }

    void set(long index, INT item) {
        items[(int) index] = item;
    }

    void add(INT item) {
        if (size == items.length) items = Arrays.copyOf(items, size + size / 2 + 8);
        items[size++] = item;
    }

    INT[] toArray() {
        return Arrays.copyOf(items, size);
    }
}";

const SORT: &str =
    "// Arrays.sort takes quadratic time on some orders, so a long array is shuffled first.
static void sort(long[] items, int size) {
    for (int i = size - 1; size > 256 && i > 0; i--) {
        int j = (int) (Math.random() * (i + 1));
        long item = items[i];
        items[i] = items[j];
        items[j] = item;
    }
    Arrays.sort(items, 0, size);
}";

const BIG: &str = "static BigInteger big(long value) {
    return BigInteger.valueOf(value);
}";

const ZEROS: &str = "static BigInteger[] wideZeros(int length) {
    BigInteger[] zeros = new BigInteger[length];
    Arrays.fill(zeros, BigInteger.ZERO);
    return zeros;
}";

const PARSE: &str = r#"// A long array is given as text, since its members would not fit the 64 KB of a method.
static long[] parseLongs(String text) {
    return Arrays.stream(text.split(" ")).mapToLong(Long::parseLong).toArray();
}"#;

const WIDE_PARSE: &str = r#"static BigInteger[] parseBigs(String text) {
    return Arrays.stream(text.split(" ")).map(BigInteger::new).toArray(BigInteger[]::new);
}"#;

/// The members of the class that `code`, which is all the rest of it, relies on.
pub(super) fn members(sections: &Sections, code: &str) -> Vec<String> {
    let mut parts: Vec<String> = vec![STREAMS.into()];
    for (width, integer, name, read) in [
        (Narrow, "long", "read", READ),
        (Wide, "BigInteger", "wideRead", WIDE_READ),
    ] {
        parts.extend(
            sections
                .reads(width)
                .then(|| read.replace("NO_NUMBER", NO_NUMBER)),
        );
        let of_lists = READ_LIST.replace("INT", integer).replace("READ", name);
        parts.extend(sections.needs("read_list", width).then_some(of_lists));
    }
    for (name, integer) in [
        ("IntList", "int"),
        ("LongList", "long"),
        ("BigList", "BigInteger"),
    ] {
        parts.extend(
            code.contains(name)
                .then(|| LIST.replace("LIST", name).replace("INT", integer)),
        );
    }
    let others = [
        (sections.needs("sort", Narrow), SORT),
        (code.contains("big("), BIG),
        (code.contains("wideZeros("), ZEROS),
        (code.contains("parseLongs("), PARSE),
        (code.contains("parseBigs("), WIDE_PARSE),
    ];
    parts.extend(others.iter().filter(|own| own.0).map(|own| own.1.into()));
    parts
}
