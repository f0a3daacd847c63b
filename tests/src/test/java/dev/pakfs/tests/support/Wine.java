package dev.pakfs.tests.support;

import dev.pakfs.testing.Needs;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Extends a test class that runs Windows programs, which it does only under {@code scripts/test --all}. Wine's server
 * and services start first, since they would keep the pipes of the program that started them.
 */
public final class Wine implements ExecutionCondition, BeforeAllCallback, AfterAllCallback {
    /** Runs a Windows program. Wine's own remarks are left out of its standard error. */
    public static Outcome run(Object... command) {
        Outcome outcome = Run.program("wine", List.of(command));
        return new Outcome(
                outcome.code(),
                outcome.bytes(),
                outcome.err().replaceAll("(?m)^wine: Read access denied for device .*\n", ""));
    }

    /** As a Windows program spells it. */
    public static String path(Path path) {
        return "Z:" + path.toAbsolutePath().toString().replace('/', '\\');
    }

    public static Path jdk() {
        return Path.of(System.getenv("PAKFS_WINDOWS_JDK"));
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return Needs.all()
                ? ConditionEvaluationResult.enabled("asked for")
                : ConditionEvaluationResult.disabled("runs under scripts/test --all");
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        Needs.require(isOurs(), "the Wine prefix and Windows JDK that scripts/test --all sets up");
        Run.shell("exec >/dev/null 2>&1; wineserver -p || true; wine cmd /c exit")
                .succeeded();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (isOurs()) {
            Run.shell("wineserver -k || true; wineserver -w").succeeded();
        }
    }

    /** The server of any other prefix is someone else's. */
    private static boolean isOurs() {
        return System.getenv("PAKFS_WINDOWS_JDK") != null
                && System.getenv().getOrDefault("WINEPREFIX", "").endsWith("/target/windows/wine");
    }
}
