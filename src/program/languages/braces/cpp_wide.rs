//! Numbers of 128 bits for C++, whose standard has none, and nor has GCC on 32 bits.

use super::dialect::Sections;
use crate::program::tree::Width::Wide;

const CORE: &str = "// A signed number of 128 bits, in two's complement.
struct Wide {
    unsigned long long high, low;
    Wide(long long value = 0) : high(value < 0 ? ~0ULL : 0), low(value) {}
    Wide(unsigned long long upper, unsigned long long lower) : high(upper), low(lower) {}
    explicit operator long long() const { return low; }
};

bool operator==(Wide a, Wide b) { return a.high == b.high && a.low == b.low; }
bool operator!=(Wide a, Wide b) { return !(a == b); }
bool operator<(Wide a, Wide b) {
    return a.high == b.high ? a.low < b.low : (a.high ^ 1ULL << 63) < (b.high ^ 1ULL << 63);
}
bool operator>(Wide a, Wide b) { return b < a; }
bool operator<=(Wide a, Wide b) { return !(b < a); }
bool operator>=(Wide a, Wide b) { return !(a < b); }
Wide operator+(Wide a, Wide b) { return Wide(a.high + b.high + (a.low + b.low < a.low), a.low + b.low); }
Wide operator-(Wide a, Wide b) { return Wide(a.high - b.high - (a.low < b.low), a.low - b.low); }
Wide operator-(Wide a) { return 0 - a; }
Wide operator*(Wide a, Wide b) {
    unsigned long long half = 0xffffffff;
    unsigned long long middle = (a.low >> 32) * (b.low & half) + ((a.low & half) * (b.low & half) >> 32);
    unsigned long long carry = ((a.low & half) * (b.low >> 32) + (middle & half)) >> 32;
    unsigned long long high = (a.low >> 32) * (b.low >> 32) + (middle >> 32) + carry;
    return Wide(high + a.high * b.low + a.low * b.high, a.low * b.low);
}";

/// A guess in floating point is off by a few parts in 2^53, so with the margin it is never too large.
const DIVISION: &str = "// Rounds towards zero. Each turn takes a little less than floating point suggests.
Wide operator/(Wide a, Wide b) {
    if (a < 0) return -(-a / b);
    if (b < 0) return -(a / -b);
    if (a.high == 0 && b.high == 0) return Wide(0, a.low / b.low);
    const double word = 18446744073709551616.0;
    Wide quotient = 0;
    while (a >= b) {
        double ratio = (double(a.high) * word + double(a.low)) / (double(b.high) * word + double(b.low));
        double guess = std::max(1.0, ratio * (1 - 1e-14));
        unsigned long long high = static_cast<unsigned long long>(guess / word);
        Wide step(high, static_cast<unsigned long long>(guess - double(high) * word));
        quotient = quotient + step;
        a = a - step * b;
    }
    return quotient;
}
Wide operator%(Wide a, Wide b) { return a - a / b * b; }";

const LEFT_SHIFT: &str = "Wide operator<<(Wide a, long long by) {
    if (by >= 64) return Wide(a.low << (by - 64), 0);
    return Wide(a.high << by | a.low >> 1 >> (63 - by), a.low << by);
}";

const RIGHT_SHIFT: &str = "Wide operator>>(Wide a, long long by) {
    long long high = a.high;
    if (by >= 64) return high >> (by - 64);
    return Wide(high >> by, a.low >> by | a.high << 1 << (63 - by));
}";

const BITWISE: &str =
    "Wide operator@(Wide a, Wide b) { return Wide(a.high @ b.high, a.low @ b.low); }";

const PRINT: &str = r"std::ostream& operator<<(std::ostream& out, Wide value) {
    if (value < 0) return out << '-' << -value;
    if (value >= 10) out << value / 10;
    return out << (value % 10).low;
}";

/// The type, with the operators that the program uses.
pub(super) fn definition(sections: &Sections) -> String {
    let needs = |symbol: &str| sections.needs(symbol, Wide);
    let optional = [
        (needs("/") || needs("%") || needs("print"), DIVISION),
        (needs("<<"), LEFT_SHIFT),
        (needs(">>"), RIGHT_SHIFT),
        (needs("print"), PRINT),
    ];
    let mut parts: Vec<String> = vec![CORE.into()];
    parts.extend(optional.iter().filter(|own| own.0).map(|own| own.1.into()));
    let bitwise = ["&", "|", "^"].into_iter().filter(|symbol| needs(symbol));
    parts.extend(bitwise.map(|symbol| BITWISE.replace('@', symbol)));
    parts.join("\n")
}
