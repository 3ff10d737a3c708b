package dev.hustings.cluster.wire;

import static java.util.stream.Collectors.joining;

import dev.hustings.input.BadInputException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The form of a record or an enum. A batch names it once, and numbers it from then on. */
abstract class NamedForm implements Form {
    /** Building a form takes reflection, and each run has a vocabulary of its own. */
    private static final ClassValue<NamedForm> KNOWN = new ClassValue<>() {
        @Override
        protected NamedForm computeValue(Class<?> type) {
            return build(type);
        }
    };

    final String name;
    final byte[] encodedName;

    /** A hash of the components or constants, so that two versions of a type are never mistaken for each other. */
    final int fingerprint;

    private NamedForm(Class<?> type, Stream<String> parts) {
        this.name = type.getName();
        this.encodedName = name.getBytes(StandardCharsets.UTF_8);
        this.fingerprint = parts.collect(joining(",")).hashCode();
    }

    static NamedForm of(Class<?> type) {
        return KNOWN.get(type);
    }

    private static NamedForm build(Class<?> type) {
        try {
            return type.isEnum() ? new OfEnum(type) : new OfRecord(type, type.getRecordComponents());
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw new BadInputException(type.getName() + " cannot cross the wire; open its package: " + e, e);
        }
    }

    private static final class OfEnum extends NamedForm {
        private final Object[] constants;

        OfEnum(Class<?> type) {
            super(type, Stream.of(type.getEnumConstants()).map(constant -> ((Enum<?>) constant).name()));
            this.constants = type.getEnumConstants();
        }

        @Override
        @SuppressWarnings("EnumOrdinal") // The fingerprint holds the order of the constants.
        public void write(Object value, Encoder out) {
            out.count(((Enum<?>) value).ordinal());
        }

        @Override
        public Object read(Decoder in) {
            return constants[in.below(constants.length)];
        }
    }

    /** Builds a record through its canonical constructor, so that its own checks hold for what arrives. */
    private static final class OfRecord extends NamedForm {
        private final MethodHandle[] accessors;

        /** The components that are declared as a kind of collection or map, and null for the rest. */
        private final @Nullable RecordComponent[] containers;

        private final MethodHandle constructor;

        OfRecord(Class<?> type, RecordComponent[] components) throws ReflectiveOperationException {
            super(type, Stream.of(components).map(part -> part.getType().getName() + " " + part.getName()));
            accessors = new MethodHandle[components.length];
            containers = new RecordComponent[components.length];
            for (int i = 0; i < components.length; i++) {
                Class<?> declared = components[i].getType();
                if (Collection.class.isAssignableFrom(declared) || Map.class.isAssignableFrom(declared)) {
                    containers[i] = components[i];
                }
                Method accessor = components[i].getAccessor();
                accessor.setAccessible(true);
                accessors[i] = MethodHandles.lookup().unreflect(accessor).asType(MethodType.genericMethodType(1));
            }
            Constructor<?> canonical = type.getDeclaredConstructor(
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            constructor = MethodHandles.lookup()
                    .unreflectConstructor(canonical)
                    .asFixedArity()
                    .asType(MethodType.genericMethodType(components.length))
                    .asSpreader(Object[].class, components.length);
        }

        @Override
        public void write(Object value, Encoder out) {
            for (int i = 0; i < accessors.length; i++) {
                Object part = component(accessors[i], value);
                RecordComponent container = containers[i];
                if (container != null && part != null) {
                    requireFitsOnArrival(container, out.formOf(part));
                }
                out.value(part);
            }
        }

        @Override
        public Object read(Decoder in) {
            @Nullable Object[] parts = new Object[accessors.length];
            for (int i = 0; i < parts.length; i++) {
                parts[i] = in.nullableValue();
            }
            try {
                return (Object) constructor.invokeExact(parts);
            } catch (OutOfMemoryError e) {
                throw e;
            } catch (Throwable thrown) {
                throw new MalformedException(name + " refused its components: " + thrown, thrown);
            }
        }

        /** Otherwise the receiver would drop the frame, or a store would be found corrupt at the next start. */
        private void requireFitsOnArrival(RecordComponent container, Form form) {
            if (form instanceof StandardForms.Standard<?> standard
                    && !container.getType().isAssignableFrom(standard.built())) {
                throw new BadInputException("the component '" + container.getName() + "' of " + name
                        + " cannot cross the wire as " + container.getType().getSimpleName() + "; declare it as "
                        + standard.type().getSimpleName());
            }
        }

        private @Nullable Object component(MethodHandle accessor, Object value) {
            try {
                return (Object) accessor.invokeExact(value);
            } catch (Throwable thrown) {
                throw new BadInputException("an accessor of " + name + " threw " + thrown, thrown);
            }
        }
    }
}
