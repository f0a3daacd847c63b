package dev.pakfs.mount.daemon;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.List;

/**
 * A change to a live mount's layers, as it goes over the control socket. Keys go as the user gave them.
 *
 * @param source as the daemon must read it, whatever its working folder
 * @param keyFiles absolute
 */
public record LayerChange(boolean add, String source, List<String> keys, List<Path> keyFiles, String keyVariable) {
    String toLine() {
        var json = new JsonObject();
        json.addProperty("add", add);
        json.addProperty("source", source);
        json.add("keys", array(keys));
        json.add("keyFiles", array(keyFiles));
        json.addProperty("keyVariable", keyVariable);
        return json.toString();
    }

    static LayerChange parse(String line) {
        JsonObject json = JsonParser.parseString(line).getAsJsonObject();
        return new LayerChange(
                json.get("add").getAsBoolean(),
                json.get("source").getAsString(),
                strings(json, "keys"),
                strings(json, "keyFiles").stream().map(Path::of).toList(),
                json.get("keyVariable").getAsString());
    }

    static JsonArray array(List<?> values) {
        var array = new JsonArray();
        values.forEach(value -> array.add(value.toString()));
        return array;
    }

    static List<String> strings(JsonObject json, String name) {
        return json.getAsJsonArray(name).asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    @Override
    public String toString() {
        return add ? "layer add" : "layer remove";
    }
}
