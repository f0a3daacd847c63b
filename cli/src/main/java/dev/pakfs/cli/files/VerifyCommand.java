package dev.pakfs.cli.files;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.Progress;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.Verification;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Layer;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "verify",
        header = "Decode everything and check every stored hash.",
        description = "Shadowed and nameless entries are checked too.",
        footer = {"  pakfs verify Game/Content/Paks", "  pakfs verify Paks --keys Crypto.json --json"})
final class VerifyCommand extends BuildCommand {
    private static final int MAX_REPORTED = 20;

    @Override
    public int run(Terminal terminal) throws PakfsException {
        try (Build build = opening.withoutReadAhead().open(sources, terminal)) {
            opening.checkUnlocked(build, terminal);
            List<Layer> layers = build.tree().layers();
            List<Verification> results;
            try (Progress progress = terminal.progress(
                    "verify",
                    () -> layers.stream().mapToLong(Verification::bytesIn).sum())) {
                results = layers.stream()
                        .map(layer -> Verification.of(layer, progress))
                        .toList();
            }
            for (Verification result : results) {
                result.failures().stream().limit(MAX_REPORTED).forEach(failure -> terminal.error(failure.cause()));
            }
            if (json) {
                terminal.jsonArray(results.stream().map(VerifyCommand::toJson));
            } else {
                results.forEach(result -> terminal.line(result.layer().name() + ": " + summary(result)));
            }
            return results.stream().mapToInt(VerifyCommand::exitCode).max().orElse(ExitCode.DONE);
        }
    }

    /** Damage is what this command asks about, so it is the answer "no"; anything else kept it from answering. */
    private static int exitCode(Verification result) {
        return result.failures().stream()
                .map(Verification.Failure::cause)
                .mapToInt(cause -> cause.kind() == PakfsException.Kind.DAMAGED ? ExitCode.NO : ExitCode.of(cause))
                .max()
                .orElse(result.passed() ? ExitCode.DONE : ExitCode.NO);
    }

    private static String summary(Verification result) {
        String entries = Sizes.count(result.entries(), "entry", "entries");
        if (!result.failures().isEmpty()) {
            return "FAILED, " + result.failures().size() + " of " + entries;
        } else if (result.unconfirmed() > 0) {
            return "NOT VERIFIED, nothing confirms the key for " + result.unconfirmed() + " of " + entries;
        }
        return "ok, " + entries + ", " + Sizes.format(result.bytes())
                + (result.unhashed() == 0 ? "" : " (" + result.unhashed() + " with no hash to check)");
    }

    private static JsonObject toJson(Verification result) {
        var failures = new JsonArray();
        for (Verification.Failure failure : result.failures()) {
            var row = new JsonObject();
            row.addProperty("path", failure.path());
            row.addProperty("error", failure.cause().getMessage());
            failures.add(row);
        }
        var row = new JsonObject();
        row.addProperty("container", result.layer().name());
        row.addProperty("ok", result.passed());
        row.addProperty("entries", result.entries());
        row.addProperty("size", result.bytes());
        row.addProperty("unhashed", result.unhashed());
        row.addProperty("unconfirmed", result.unconfirmed());
        row.add("failures", failures);
        return row;
    }
}
