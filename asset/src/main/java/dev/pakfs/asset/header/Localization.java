package dev.pakfs.asset.header;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of localized packages: {@code /Game/L10N/de/Menu} stands in for {@code /Game/Menu} in German. */
public final class Localization {
    private static final Pattern LOCALIZED = Pattern.compile("(/[^/]+)/L10N/([^/]+)(/.+)", Pattern.CASE_INSENSITIVE);

    private Localization() {}

    /** The package that one stands in for, or the same name if it is not localized. */
    public static String sourceOf(String packageName) {
        Matcher parts = LOCALIZED.matcher(packageName);
        return parts.matches() ? parts.group(1) + parts.group(3) : packageName;
    }

    /** Empty if the package is not localized. */
    public static Optional<String> cultureOf(String packageName) {
        Matcher parts = LOCALIZED.matcher(packageName);
        return parts.matches() ? Optional.of(parts.group(2)) : Optional.empty();
    }
}
