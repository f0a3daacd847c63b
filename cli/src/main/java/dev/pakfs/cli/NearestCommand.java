package dev.pakfs.cli;

import dev.pakfs.vfs.tree.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Guesses the command that a word which names none was meant to be. */
final class NearestCommand {
    /** What UnrealPak, repak, retoc and the shells call our commands. */
    private static final Map<String, List<String>> SYNONYMS = Map.of(
            "ls",
            List.of("list", "dir", "manifest"),
            "extract",
            List.of("unpack", "export", "to-legacy"),
            "cat",
            List.of("get", "type"),
            "pack",
            List.of("create", "to-zen"),
            "verify",
            List.of("test", "hash-list"),
            "unmount",
            List.of("umount"),
            "diff",
            List.of("compare"));

    private NearestCommand() {}

    static Optional<String> to(String word) {
        String plain = Names.fold(word).replaceFirst("^-+", "");
        var all = new CommandLine(CommandSpec.create());
        for (String name : Commands.names()) {
            if (name.equals(plain) || SYNONYMS.getOrDefault(name, List.of()).contains(plain)) {
                return Optional.of(name);
            }
            all.addSubcommand(name, CommandSpec.create());
        }
        return new CommandLine.UnmatchedArgumentException(all, List.of(plain))
                .getSuggestions().stream().findFirst();
    }
}
