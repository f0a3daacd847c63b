package dev.pakfs.cli;

import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Spells out the {@code -o name=value,...} that mount(8) passes for a line of type {@code fuse.pakfs} in /etc/fstab. */
final class FstabOptions {
    /** They speak to mount(8) or systemd, or say what holds for every mount of ours. */
    private static final String PASSED_OVER =
            "|r[ow]|defaults|(no)?(auto|dev|suid|fail|user|atime|diratime)|users|owner|group|exec|relatime|async|_netdev|default.permissions|(x|X)-.*|comment=.*";

    private FstabOptions() {}

    /** Each {@code source=} becomes one more SOURCE, and any other name the option of that name. */
    static List<String> expand(List<String> arguments, Consumer<String> warnings) throws PakfsException {
        int at = arguments.indexOf("-o");
        if (at < 0 || at + 1 == arguments.size()) {
            return arguments;
        }
        List<String> given = List.of(arguments.get(at + 1).split(",", -1));
        List<String> words = new ArrayList<>(arguments);
        words.subList(at, at + 2).clear();
        if (given.contains("ro") && given.stream().anyMatch(option -> option.matches("(?i)view=build|writes=.*"))) {
            throw PakfsException.usage("-o ro", "the build view and a writable layer take writes", "Leave ro out");
        }
        int sources = 0;
        for (String option : given) {
            String[] nameAndValue = option.split("=", 2);
            if (option.startsWith("source=")) {
                // The mount point is the last word before -o.
                words.add(Math.max(0, at - 1) + sources++, nameAndValue[1]);
            } else if (option.equals("noexec")) {
                warnings.accept("-o noexec: it is not applied, so programs in the mount can run.");
            } else if (!option.matches(PASSED_OVER)) {
                words.add("--" + nameAndValue[0].replace('_', '-') + option.substring(nameAndValue[0].length()));
            }
        }
        return expand(words, warnings);
    }
}
