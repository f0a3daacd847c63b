package dev.pakfs.cli.publishing;

import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.JsonCommand;
import dev.pakfs.cli.options.RemoteArguments;
import dev.pakfs.cli.options.ShutdownHook;
import dev.pakfs.cli.print.Progress;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.source.SourceGuard;
import dev.pakfs.remote.Remote;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.publish.BuildDownload;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "download",
        header = "Copy a published build into a folder.",
        description =
                "Every piece is checked, and the folder appears whole or not at all. What the disk cache has is not fetched again.",
        footer = {"  pakfs download s3://builds/game/1.1 Staged/Linux"})
final class DownloadCommand extends JsonCommand {
    @Parameters(
            index = "0",
            paramLabel = "URL",
            description = "A published build, by its URL or its folder; or any other URL that is a source.")
    String url = "";

    @Parameters(index = "1", paramLabel = "DIR", description = "A new or an empty folder.")
    Path directory = Path.of("");

    @Mixin
    RemoteArguments network = new RemoteArguments();

    private record DownloadJson(String url, String folder, long files, long size, long received) {}

    @Override
    public int run(Terminal terminal) throws PakfsException {
        Address source = PublishCommand.address(url);
        Path target = SourceGuard.resolve(directory);
        var remote = new Remote(network.options(), terminal::warn);
        try (Folder build = open(remote, source, target);
                var download = new BuildDownload(build, target, directory)) {
            long size = build.members().stream().mapToLong(Folder.Member::size).sum();
            try (Progress progress = terminal.progress("download", () -> size)) {
                ShutdownHook.during(
                        () -> {
                            download.run(progress);
                            return true;
                        },
                        download::close);
            }
            long files = build.members().stream()
                    .filter(member -> member.kind() != Folder.Kind.FOLDER)
                    .count();
            long received = remote.networkTotals().bytesReceived();
            if (json) {
                terminal.json(new DownloadJson(source.toString(), directory.toString(), files, size, received));
            } else {
                terminal.line("Downloaded " + Sizes.count(files, "file") + ", " + Sizes.format(size) + ", into "
                        + directory + ". Received " + Sizes.format(received) + ".");
            }
        }
        return ExitCode.DONE;
    }

    private static Folder open(Remote remote, Address source, Path target) throws PakfsException {
        Path folder = source.onHost().orElse(null);
        if (folder == null) {
            return remote.open(source);
        } else if (!Remote.isPublished(folder)) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    source,
                    "no build is published there",
                    "See pakfs store list for the builds");
        }
        new SourceGuard().withFolder(folder).check(target);
        return remote.open(folder, "shipped", List::of);
    }
}
