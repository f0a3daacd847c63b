package dev.pakfs.asset.convert;

import dev.pakfs.iostore.CityHash;
import java.util.HexFormat;
import java.util.OptionalLong;

/**
 * The names that stand, in a legacy header, for imports whose real names the build cannot tell. Each carries the hash or
 * id in hex, so that the way back restores the import exactly.
 */
final class Markers {
    static final String OBJECT = "Unresolved_h";
    static final String PACKAGE = "/Unresolved/h";
    static final String SCRIPT = "/Script/Unresolved_h";

    /** The name of a row that has no package left to stand for. */
    static final String NO_PACKAGE = "/Unresolved/None";

    private static final int DIGITS = 16;

    private Markers() {}

    static String of(String prefix, long number) {
        return prefix + HexFormat.of().toHexDigits(number);
    }

    /** The number in a name, if that is a marker with this prefix. */
    static OptionalLong numberIn(String prefix, String name) {
        boolean isMarker = name.length() == prefix.length() + DIGITS
                && name.regionMatches(true, 0, prefix, 0, prefix.length())
                && name.chars().skip(prefix.length()).allMatch(HexFormat::isHexDigit);
        return isMarker
                ? OptionalLong.of(HexFormat.fromHexDigitsToLong(name, prefix.length(), name.length()))
                : OptionalLong.empty();
    }

    /** The id of a package, whose name may be a marker. */
    static long packageId(String name) {
        return numberIn(PACKAGE, name).orElseGet(() -> CityHash.id(name));
    }
}
