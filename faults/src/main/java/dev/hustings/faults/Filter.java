package dev.hustings.faults;

import dev.hustings.trace.Values;
import java.util.function.Predicate;

/** Picks out the messages or outputs that a fault applies to or waits for. */
public sealed interface Filter {
    static Filter any() {
        return new Any();
    }

    /** Values whose class has this simple name, or enum constants of this name, in any letter case. */
    static Filter named(String typeName) {
        return new Named(typeName.strip());
    }

    static <T> Filter ofType(Class<T> type) {
        return matching(type, value -> true);
    }

    /** The predicate must be a pure function, because engines ask it from any thread and in any order. */
    static <T> Filter matching(Class<T> type, Predicate<? super T> predicate) {
        return new Matching<>(type, predicate);
    }

    boolean accepts(Object value);

    /** The type's name, or "any". */
    String name();

    /** Everything. */
    record Any() implements Filter {
        @Override
        public boolean accepts(Object value) {
            return true;
        }

        @Override
        public String name() {
            return "any";
        }
    }

    /** A type that a file names. No class is ever loaded by that name. */
    record Named(String name) implements Filter {
        @Override
        public boolean accepts(Object value) {
            return Values.typeName(value).equalsIgnoreCase(name);
        }
    }

    /** A type and a condition from Java. */
    record Matching<T>(Class<T> type, Predicate<? super T> predicate) implements Filter {
        @Override
        public boolean accepts(Object value) {
            return type.isInstance(value) && predicate.test(type.cast(value));
        }

        @Override
        public String name() {
            return type.getSimpleName();
        }
    }
}
