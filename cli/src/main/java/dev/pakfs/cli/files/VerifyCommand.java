package dev.pakfs.cli.files;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonObject;
import dev.pakfs.cli.options.BuildCommand;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.Json;
import dev.pakfs.cli.print.Progress;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.query.Verification;
import dev.pakfs.game.source.Build;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Layer;
import dev.pakfs.vfs.tree.Names;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import picocli.CommandLine.Command;

@Command(
        name = "verify",
        header = "Decode everything and check every stored hash.",
        description =
                "Shadowed and nameless entries are checked too. So are signatures, if --keys has the signing key.",
        footer = {"  pakfs verify Game/Content/Paks", "  pakfs verify Paks --keys Crypto.json --json"})
final class VerifyCommand extends BuildCommand {
    private static final int MAX_REPORTED = 20;

    private record VerifyJson(
            String container, boolean ok, long entries, long size, long unhashed, long unconfirmed, String signature) {}

    private record FailureJson(String path, String error) {}

    @Override
    public int run(Terminal terminal) throws PakfsException {
        try (Build build = opening.withoutReadAhead().open(sources, terminal)) {
            opening.checkUnlocked(build, terminal);
            List<Layer> layers = build.tree().layers();
            List<Verification> results;
            LongSupplier bytes =
                    () -> layers.stream().mapToLong(Verification::bytesIn).sum();
            try (Progress progress = terminal.progress("verify", bytes)) {
                results = layers.stream()
                        .map(layer -> Verification.of(layer, progress))
                        .toList();
            }
            for (Verification result : results) {
                result.failures().stream().limit(MAX_REPORTED).forEach(failure -> terminal.error(failure.cause()));
            }
            warnOfUnsigned(results, terminal);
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
        if (result.signature() == null && result.failures().size() == 1) {
            return "FAILED, its signature";
        } else if (!result.failures().isEmpty()) {
            return "FAILED, " + result.failures().size() + " of " + entries;
        } else if (result.unconfirmed() > 0) {
            return "NOT VERIFIED, nothing confirms the key for " + result.unconfirmed() + " of " + entries;
        }
        return "ok, " + entries + ", " + Sizes.format(result.bytes())
                + (result.unhashed() == 0 ? "" : " (" + result.unhashed() + " with no hash to check)")
                + switch (requireNonNull(result.signature())) {
                    case UNSIGNED -> "";
                    case UNCHECKED -> "; signed, which was not checked without its key";
                    case HASHES_MATCH -> "; the signed hashes match, but the signature itself was not checked";
                    case VALID -> "; the signature is valid";
                };
    }

    /** A game that has a signing key refuses every container that is not signed. */
    private static void warnOfUnsigned(List<Verification> results, Terminal terminal) {
        if (results.stream().anyMatch(result -> result.signature() == Container.SignatureCheck.VALID)) {
            results.stream()
                    .filter(result -> result.signature() == Container.SignatureCheck.UNSIGNED
                            && result.layer().container().addressing() != Container.Addressing.LOOSE)
                    .forEach(result -> terminal.warn(
                            result.layer().name() + ": it is not signed, as others are, so the game may refuse it."));
        }
    }

    private static JsonObject toJson(Verification result) {
        List<FailureJson> failures = result.failures().stream()
                .map(failure -> new FailureJson(failure.path(), failure.cause().getMessage()))
                .toList();
        String name = result.layer().name();
        var counts = new VerifyJson(
                name,
                result.passed(),
                result.entries(),
                result.bytes(),
                result.unhashed(),
                result.unconfirmed(),
                result.signature() == null
                        ? "failed"
                        : Names.fold(result.signature().name()).replace('_', '-'));
        return Json.of(counts, Map.of("failures", failures));
    }
}
