package dev.pakfs.asset.object.json;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.pakfs.asset.object.value.Value;
import java.math.BigDecimal;

/** Spells floats with the fewest digits that read back as the same bits. The JDK's own spelling varies by release. */
final class Decimals {
    // Outside this range a number has an exponent.
    private static final double SMALLEST_PLAIN = 1e-4;
    private static final double PLAIN_LIMIT = 1e16;

    private Decimals() {}

    /** Such as {@code 12.0}, {@code 0.002} and {@code 3.4028235e+38}. The value must be finite. */
    static String spell(Value.Real real) {
        String shortest = real.isDouble()
                ? NumberOutput.toString(real.value(), true)
                : NumberOutput.toString((float) real.value(), true);
        int mark = shortest.indexOf('E');
        if (mark < 0) {
            return shortest;
        }
        int exponent = Integer.parseInt(shortest.substring(mark + 1));
        if (Math.abs(real.value()) >= SMALLEST_PLAIN && Math.abs(real.value()) < PLAIN_LIMIT) {
            String plain = new BigDecimal(shortest).stripTrailingZeros().toPlainString();
            return plain.contains(".") ? plain : plain + ".0";
        }
        String digits = shortest.substring(0, shortest.startsWith(".0", mark - 2) ? mark - 2 : mark);
        return digits + (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }
}
