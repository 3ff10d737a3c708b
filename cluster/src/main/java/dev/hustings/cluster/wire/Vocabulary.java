package dev.hustings.cluster.wire;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.engine.Setup;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.protocol.Protocol;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The records and enums that may cross the wire: Hustings's own, those in packages that this node has admitted, and
 * those that such records declare as components. Any other name in a frame is refused before a class loader sees it,
 * and nothing but a record or an enum is ever initialised or built. Thread-safe.
 */
public final class Vocabulary {
    private static final String OWN = "dev.hustings.";

    private final Map<String, ClassLoader> packages = new ConcurrentHashMap<>();
    private final Map<String, Class<?>> declared = new ConcurrentHashMap<>();
    private final Map<String, NamedForm> forms = new ConcurrentHashMap<>();

    /** Admits the records and enums of exactly this package. */
    public Vocabulary admitPackage(String name, ClassLoader loader) {
        packages.putIfAbsent(name, loader);
        return this;
    }

    /** Admits a record or an enum, or the members of a sealed family, and whatever their components declare. */
    public Vocabulary admit(Class<?> type) {
        declare(type);
        return this;
    }

    /** Admits the packages of an algorithm's protocol, its factory and its problem. */
    public Vocabulary admitProtocolOf(Setup<?> setup) {
        Algorithm<?> algorithm = setup.network().algorithm();
        return admitPackagesOf(setup.protocol(), algorithm.protocol(), algorithm.problem());
    }

    /** Admits the packages of these objects' classes, and of the protocols and lambdas that they hold. */
    Vocabulary admitPackagesOf(Object... parts) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Object part : parts) {
            explore(part, seen);
        }
        return this;
    }

    /** The form of a value that is about to be sent. */
    NamedForm formOf(Class<?> type) {
        String name = type.getName();
        if (!type.isRecord() && !type.isEnum()) {
            throw new BadInputException(name + " cannot cross the wire; make it a record or an enum");
        }
        if (!declared.containsKey(name) && loaderFor(name) == null) {
            throw new BadInputException(name + " may not cross the wire; add \"" + type.getPackageName()
                    + "\" to hustings.cluster.wire.packages on every node");
        }
        return remember(type);
    }

    /** The form that a frame names. */
    NamedForm formNamed(String name) {
        NamedForm known = forms.get(name);
        if (known != null) {
            return known;
        }
        Class<?> type = declared.containsKey(name) ? declared.get(name) : load(name);
        if (!type.isRecord() && !type.isEnum()) {
            throw new MalformedException(Text.quoted(name) + " is neither a record nor an enum");
        }
        return remember(type);
    }

    private Class<?> load(String name) {
        ClassLoader loader = loaderFor(name);
        if (loader == null) {
            throw new MalformedException(Text.quoted(name) + " is not among the types that may cross the wire");
        }
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | LinkageError e) {
            throw new MalformedException("this node has no class " + Text.quoted(name), e);
        }
    }

    private @Nullable ClassLoader loaderFor(String name) {
        if (!name.chars().allMatch(letter -> letter == '.' || Character.isJavaIdentifierPart(letter))) {
            return null;
        }
        ClassLoader loader = packages.get(name.substring(0, Math.max(0, name.lastIndexOf('.'))));
        return loader == null && name.startsWith(OWN) ? Vocabulary.class.getClassLoader() : loader;
    }

    private NamedForm remember(Class<?> type) {
        declare(type);
        return forms.computeIfAbsent(type.getName(), name -> NamedForm.of(type));
    }

    private synchronized void declare(Type type) {
        if (type instanceof ParameterizedType generic) {
            declare(generic.getRawType());
            Stream.of(generic.getActualTypeArguments()).forEach(this::declare);
        } else if (type instanceof WildcardType wildcard) {
            Stream.of(wildcard.getUpperBounds()).forEach(this::declare);
        } else if (type instanceof Class<?> plain && declared.putIfAbsent(plain.getName(), plain) == null) {
            if (plain.isRecord()) {
                Stream.of(plain.getRecordComponents())
                        .map(RecordComponent::getGenericType)
                        .forEach(this::declare);
            } else if (plain.isSealed() && !plain.isEnum()) {
                Stream.of(plain.getPermittedSubclasses()).forEach(this::declare);
            }
        }
    }

    private void explore(Object part, Set<Object> seen) {
        if (!seen.add(part)) {
            return;
        }
        for (Class<?> type = part.getClass(); type.getClassLoader() != null; type = type.getSuperclass()) {
            admitPackage(type.getPackageName(), type.getClassLoader());
            for (Field field : type.getDeclaredFields()) {
                boolean readable = !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible();
                Object held = readable ? valueOf(field, part) : null;
                if (held != null
                        && (held instanceof Protocol<?, ?, ?> || held.getClass().isHidden())) {
                    explore(held, seen);
                }
            }
        }
    }

    private static @Nullable Object valueOf(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError("the field was made accessible", e);
        }
    }
}
