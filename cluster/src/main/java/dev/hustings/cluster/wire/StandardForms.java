package dev.hustings.cluster.wire;

import dev.hustings.input.BadInputException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.pcollections.AmortizedPQueue;
import org.pcollections.ConsPStack;
import org.pcollections.HashTreePBag;
import org.pcollections.HashTreePMap;
import org.pcollections.HashTreePSet;
import org.pcollections.OrderedPMap;
import org.pcollections.OrderedPSet;
import org.pcollections.PBag;
import org.pcollections.PMap;
import org.pcollections.PQueue;
import org.pcollections.PSet;
import org.pcollections.PSortedMap;
import org.pcollections.PSortedSet;
import org.pcollections.PStack;
import org.pcollections.PVector;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;
import org.pcollections.TreePVector;

/** The forms of the types that every node knows. A form's place in the list is its tag, so new ones go last. */
final class StandardForms {
    /** A value takes the first form whose type it has. */
    static final List<Standard<?>> ALL = List.of(
            of(Long.class, (value, out) -> out.number(value), Decoder::number),
            of(Integer.class, (value, out) -> out.number(value), in -> Math.toIntExact(in.number())),
            of(Boolean.class, (value, out) -> out.count(value ? 1 : 0), in -> in.below(2) == 1),
            of(byte[].class, (value, out) -> out.bytes(value), Decoder::bytes),
            of(String.class, (value, out) -> out.text(value), Decoder::text),
            of(Short.class, (value, out) -> out.number(value), in -> (short) in.number()),
            of(Byte.class, (value, out) -> out.number(value), in -> (byte) in.number()),
            of(Character.class, (value, out) -> out.count(value), in -> (char) in.below(1 << 16)),
            as(Double.class, Long.class, Double::doubleToRawLongBits, Double::longBitsToDouble),
            as(Float.class, Integer.class, Float::floatToRawIntBits, Float::intBitsToFloat),
            of(long[].class, (value, out) -> out.numbers(value), Decoder::numbers),
            numbers(
                    int[].class,
                    value -> IntStream.of(value).asLongStream().toArray(),
                    parts -> LongStream.of(parts).mapToInt(Math::toIntExact).toArray()),
            as(BitSet.class, byte[].class, BitSet::toByteArray, BitSet::valueOf),
            as(BigInteger.class, byte[].class, BigInteger::toByteArray, BigInteger::new),
            as(BigDecimal.class, String.class, BigDecimal::toString, BigDecimal::new),
            numbers(
                    Duration.class,
                    value -> new long[] {value.toSeconds(), value.toNanosPart()},
                    parts -> Duration.ofSeconds(parts[0], parts[1])),
            numbers(
                    Instant.class,
                    value -> new long[] {value.getEpochSecond(), value.getNano()},
                    parts -> Instant.ofEpochSecond(parts[0], parts[1])),
            numbers(
                    UUID.class,
                    value -> new long[] {value.getMostSignificantBits(), value.getLeastSignificantBits()},
                    parts -> new UUID(parts[0], parts[1])),
            of(
                    Optional.class,
                    (value, out) -> out.value(((Optional<?>) value).orElse(null)),
                    in -> Optional.ofNullable(in.nullableValue())),
            numbers(
                    OptionalInt.class,
                    value -> value.stream().asLongStream().toArray(),
                    parts -> LongStream.of(parts).mapToInt(Math::toIntExact).findFirst()),
            numbers(
                    OptionalLong.class,
                    value -> value.stream().toArray(),
                    parts -> LongStream.of(parts).findFirst()),
            items(PVector.class, TreePVector::from),
            items(PStack.class, ConsPStack::from),
            items(PQueue.class, items -> AmortizedPQueue.empty().plusAll(items)),
            items(PBag.class, HashTreePBag::from),
            items(PSortedSet.class, items -> TreePSet.from(natural(), items)),
            items(OrderedPSet.class, OrderedPSet::from),
            items(PSet.class, HashTreePSet::from),
            items(List.class, items -> items),
            items(SortedSet.class, TreeSet::new),
            items(Set.class, LinkedHashSet::new),
            items(Deque.class, ArrayDeque::new),
            entries(PSortedMap.class, entries -> TreePMap.from(natural(), entries)),
            entries(OrderedPMap.class, OrderedPMap::from),
            entries(PMap.class, HashTreePMap::from),
            entries(SortedMap.class, TreeMap::new),
            entries(Map.class, entries -> entries));

    private StandardForms() {}

    static Optional<Standard<?>> takenBy(Class<?> type) {
        return ALL.stream()
                .filter(form -> !type.isRecord() && form.type().isAssignableFrom(type))
                .findFirst();
    }

    /** @param built the class that the reader makes, whichever of the form's type was written */
    record Standard<T>(Class<T> type, Class<?> built, BiConsumer<T, Encoder> writer, Function<Decoder, ?> reader)
            implements Form {
        @Override
        public void write(Object value, Encoder out) {
            writer.accept(type.cast(value), out);
        }

        @Override
        public Object read(Decoder in) {
            return reader.apply(in);
        }
    }

    private static <T> Standard<T> of(Class<T> type, BiConsumer<T, Encoder> writer, Function<Decoder, ?> reader) {
        return new Standard<>(type, type, writer, reader);
    }

    /** A type that travels as another. */
    private static <T, P> Standard<T> as(Class<T> type, Class<P> plain, Function<T, P> to, Function<P, T> from) {
        return of(type, (value, out) -> out.value(to.apply(value)), in -> from.apply(plain.cast(in.value())));
    }

    private static <T> Standard<T> numbers(Class<T> type, Function<T, long[]> to, Function<long[], T> from) {
        return of(type, (value, out) -> out.numbers(to.apply(value)), in -> from.apply(in.numbers()));
    }

    private static <T> Standard<T> items(Class<T> type, Function<List<Object>, ?> build) {
        BiConsumer<T, Encoder> writer = (value, out) -> {
            requireNaturalOrder(value instanceof SortedSet<?> sorted ? sorted.comparator() : null);
            out.count(((Collection<?>) value).size());
            for (Object item : (Collection<?>) value) {
                out.value(item);
            }
        };
        return new Standard<>(type, build.apply(new ArrayList<>()).getClass(), writer, in -> {
            int size = in.size();
            List<Object> items = new ArrayList<>(Math.min(size, 1024));
            for (int i = 0; i < size; i++) {
                items.add(in.nullableValue());
            }
            return build.apply(items);
        });
    }

    private static <T> Standard<T> entries(Class<T> type, Function<Map<Object, Object>, ?> build) {
        BiConsumer<T, Encoder> writer = (value, out) -> {
            requireNaturalOrder(value instanceof SortedMap<?, ?> sorted ? sorted.comparator() : null);
            out.count(((Map<?, ?>) value).size());
            ((Map<?, ?>) value).forEach((key, item) -> {
                out.value(key);
                out.value(item);
            });
        };
        return new Standard<>(type, build.apply(new LinkedHashMap<>()).getClass(), writer, in -> {
            Map<Object, Object> entries = new LinkedHashMap<>();
            for (int left = in.size(); left > 0; left--) {
                entries.put(in.value(), in.nullableValue());
            }
            return build.apply(entries);
        });
    }

    private static void requireNaturalOrder(@Nullable Comparator<?> order) {
        if (order != null && !order.equals(natural())) {
            throw new BadInputException(
                    "a collection with a comparator cannot cross the wire; make its keys Comparable");
        }
    }

    @SuppressWarnings("unchecked") // Keys that do not compare make the collection throw, and the frame malformed.
    private static Comparator<Object> natural() {
        return (Comparator<Object>) (Comparator<?>) Comparator.<String>naturalOrder();
    }
}
