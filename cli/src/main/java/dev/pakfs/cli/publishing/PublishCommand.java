package dev.pakfs.cli.publishing;

import dev.pakfs.cli.options.BuildArguments;
import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.OpeningCommand;
import dev.pakfs.cli.print.Progress;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.keys.Keys;
import dev.pakfs.patch.publish.Publication;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.publish.BuildUpload;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "publish",
        header = "Upload a staged build, sending only what the store lacks.",
        customSynopsis = "pakfs publish [OPTIONS] SOURCE... URL",
        description = "The build appears whole or not at all, and the URL is then a source for every command.",
        footer = {"  pakfs publish Staged/Linux s3://builds/game/1.1", "  pakfs publish Staged/Linux /srv/www/game/1.1"
        })
final class PublishCommand extends OpeningCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "SOURCE... URL",
            hideParamSyntax = true,
            description = "Folders or containers; then an s3:// URL, or a folder that a web server or a share offers.")
    List<String> arguments = new ArrayList<>();

    @Option(
            names = "--store",
            paramLabel = "URL",
            description = "Where the pieces go, in the same bucket. Default: pakfs-store, beside the build.")
    private @Nullable String store;

    private record PublishJson(
            String url, long files, long size, long pieces, long newPieces, long sent, boolean replaced) {}

    @Override
    public int run(Terminal terminal) throws PakfsException {
        if (arguments.size() < 2) {
            throw PakfsException.usage("publish", "a SOURCE and a URL are needed", "See pakfs publish --help");
        }
        Address target = address(arguments.get(arguments.size() - 1));
        Address pieces = store == null ? null : address(store);
        BuildUpload.Result result;
        try (var publication = new Publication(
                        BuildArguments.sources(arguments.subList(0, arguments.size() - 1)), opening.options(terminal));
                Progress progress = terminal.progress("publish", publication::size)) {
            result = publication.to(target, pieces, progress);
        }
        if (json) {
            terminal.json(new PublishJson(
                    target.toString(),
                    result.files(),
                    result.size(),
                    result.pieces(),
                    result.newPieces(),
                    result.sent(),
                    result.replaced()));
        } else {
            terminal.line("Published " + Sizes.count(result.files(), "file") + ", "
                    + Sizes.format(result.size())
                    + ", as " + target + ". Sent " + Sizes.format(result.sent()) + ": " + result.newPieces() + " of "
                    + Sizes.count(result.pieces(), "piece") + " were new.");
            if (result.replaced()) {
                terminal.line("It replaces another build of that name, whose pieces stay until pakfs store collect.");
            }
        }
        return ExitCode.DONE;
    }

    /** A URL, or a folder of the host. */
    static Address address(String text) throws PakfsException {
        if (text.contains("://")) {
            return Address.parse(text);
        } else if (text.isEmpty() || text.matches("(?i)(s3|https?):.*")) {
            throw PakfsException.usage("an argument", "the place is no URL and no folder", "Write s3://BUCKET/PREFIX");
        }
        Keys.refuseAsFileName(text);
        return Address.of(Path.of(text));
    }
}
