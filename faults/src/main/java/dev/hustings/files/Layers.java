package dev.hustings.files;

import com.typesafe.config.ConfigValue;
import dev.hustings.input.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A scenario's keys, from a file and from options. A later layer overrides an earlier one. */
record Layers(List<Keys> keys, String source) {
    /** The layer that decides this key. */
    Keys last(String key) {
        return keys.stream()
                .filter(layer -> layer.present().contains(key))
                .reduce(keys.get(0), (earlier, later) -> later);
    }

    <T> Optional<T> read(String key, Function<String, T> reader) {
        return last(key).read(key, reader);
    }

    <T> T require(String key, Function<String, T> reader) {
        return read(key, reader).orElseThrow(() -> missing(key));
    }

    <T> T change(T subject, String key, BiFunction<T, String, T> changer) {
        return last(key).change(subject, key, changer);
    }

    /** The entries of {@code set}, earlier layers first. */
    List<Map.Entry<String, ConfigValue>> settings() {
        return keys.stream()
                .flatMap(layer -> layer.entries("set").entrySet().stream())
                .toList();
    }

    BadInputException missing(String key) {
        return new BadInputException("the key '" + key + "' is missing").at(source);
    }
}
