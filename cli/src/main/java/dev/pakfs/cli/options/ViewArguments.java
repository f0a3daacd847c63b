package dev.pakfs.cli.options;

import dev.pakfs.game.content.ViewSettings;
import dev.pakfs.vfs.io.PakfsException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose the view of {@code mount}, {@code ls}, {@code cat} and {@code extract}. */
public final class ViewArguments {
    /** {@code ASSET} is another spelling of {@code ASSETS}. */
    enum ViewName {
        ASSETS,
        ASSET,
        DECODED,
        LEGACY,
        BUILD
    }

    @Option(
            names = "--view",
            paramLabel = "VIEW",
            order = 39,
            description = "assets: the files as stored (the default). decoded: packages as JSON, pictures and sounds."
                    + " legacy: packages as asset editors open them. build, for mount: the staged build, for a game.")
    private ViewName name = ViewName.ASSETS;

    @Mixin
    private DecodeArguments decoding = new DecodeArguments();

    @Option(
            names = "--write-as",
            paramLabel = "VERSION",
            order = 41,
            description = "Legacy view: write the headers of this engine, for an editor that lags behind.")
    private @Nullable String writeAs;

    public boolean isBuildView() {
        return name == ViewName.BUILD;
    }

    /** Refuses an option of another view. The legacy view needs no mappings, but a modder's script may pass them to both. */
    public void check() throws PakfsException {
        if (writeAs != null && name != ViewName.LEGACY) {
            throw PakfsException.usage("--write-as", "it belongs to the legacy view", "Add --view legacy");
        } else if (decoding.isGiven() && name != ViewName.DECODED && name != ViewName.LEGACY) {
            throw PakfsException.usage("--mappings", "it belongs to the decoded view", "Add --view decoded");
        }
    }

    /** For all views but the build view. */
    public ViewSettings settings(BuildArguments opening) throws PakfsException {
        check();
        return switch (name) {
            case ASSETS, ASSET -> ViewSettings.stored();
            case DECODED ->
                new ViewSettings(ViewSettings.Form.DECODED, decoding.mappings(), opening.engineVersion(), null);
            case LEGACY ->
                new ViewSettings(
                        ViewSettings.Form.LEGACY,
                        null,
                        opening.engineVersion(),
                        writeAs == null ? null : BuildArguments.engineNamed("--write-as", writeAs, "4.26"));
            case BUILD ->
                throw PakfsException.usage(
                        "--view build", "only a mount shows the staged build", "Use pakfs mount or pakfs run");
        };
    }
}
