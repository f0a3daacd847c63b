package dev.pakfs.report.diff;

import com.google.gson.TypeAdapter;
import com.google.gson.annotations.JsonAdapter;
import com.google.gson.annotations.SerializedName;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.pakfs.asset.media.Texture;
import dev.pakfs.asset.object.compare.ValueChange;
import dev.pakfs.asset.pixel.Png;
import dev.pakfs.asset.pixel.Thumbnail;
import dev.pakfs.game.compare.ContentDiff;
import dev.pakfs.game.compare.TextureChange;
import dev.pakfs.patch.deep.DeepDiff;
import dev.pakfs.patch.diff.Change;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields that {@code --deep} adds to each file of a diff's JSON. */
final class DeepJson {
    /** Pictures make a page large, so only this many textures get them. */
    private static final int MAX_PICTURES = 200;

    private static final int PICTURE_SIDE = 256;

    private final Map<Change, ContentDiff> contents = new HashMap<>();
    private final boolean forPage;
    private int pictures;

    /** JSON text that is written as it is, so that numbers keep their spelling and nulls are not dropped. */
    @JsonAdapter(VerbatimAdapter.class)
    private record Verbatim(String json) {}

    private static final class VerbatimAdapter extends TypeAdapter<Verbatim> {
        @Override
        public void write(JsonWriter out, Verbatim value) throws IOException {
            out.jsonValue(value.json);
        }

        @Override
        public Verbatim read(JsonReader in) {
            throw new UnsupportedOperationException("it is only written");
        }
    }

    /** With {@code --deep} every file has values. Only one that was looked into has the other fields. */
    record Fields(
            @Nullable List<ValueRow> values,
            @Nullable Boolean sameValues,
            @Nullable List<TextureRow> textures,
            @Nullable List<String> undecoded,
            @Nullable List<String> errors) {
        static final Fields NONE = new Fields(null, null, null, null, null);
    }

    record ValueRow(
            String property,
            String change,
            Object old,
            @SerializedName("new") Object now) {}

    /** Only the page has pictures, as data URLs. */
    record TextureRow(
            String name,
            int percent,
            @Nullable String oldPicture,
            @Nullable String newPicture) {}

    DeepJson(DeepDiff deep, boolean forPage) {
        this.forPage = forPage;
        deep.items().forEach(item -> contents.put(item.change(), item.content()));
    }

    Fields fields(Change change) throws PakfsException {
        ContentDiff content = contents.get(change);
        if (content == null) {
            return new Fields(List.of(), null, null, null, null);
        }
        List<TextureRow> textures = new ArrayList<>();
        for (TextureChange texture : content.textures()) {
            boolean drawn = forPage && pictures++ < MAX_PICTURES;
            textures.add(new TextureRow(
                    texture.name(),
                    texture.percent(),
                    drawn ? dataUrl(texture.before()) : null,
                    drawn ? dataUrl(texture.after()) : null));
        }
        List<ValueRow> values = content.values().stream().map(this::valueRow).toList();
        return new Fields(values, content.hasSameValues(), textures, content.undecoded(), content.errors());
    }

    private ValueRow valueRow(ValueChange value) {
        String change = value.before() == null ? "added" : value.after() == null ? "removed" : "changed";
        return new ValueRow(value.property(), change, cell(value.beforeJson()), cell(value.afterJson()));
    }

    /** The page gets text, which is escaped, and in which a 64-bit number keeps all its digits. */
    private Object cell(Optional<String> json) {
        return forPage ? json.orElse("") : new Verbatim(json.orElse("null"));
    }

    private static String dataUrl(Texture texture) throws PakfsException {
        return "data:image/png;base64,"
                + Base64.getEncoder().encodeToString(Png.encode(Thumbnail.of(texture.sheet(), PICTURE_SIDE)));
    }
}
