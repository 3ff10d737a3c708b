package dev.hustings.trace;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** How the values of one class are described. Worked out once, since a trace describes several values at every step. */
final class Form {
    private static final Object[] NO_ARGUMENTS = {};

    private static final ClassValue<Form> FORMS = new ClassValue<>() {
        @Override
        protected Form computeValue(Class<?> type) {
            return new Form(type);
        }
    };

    enum Kind {
        OPTIONAL,
        HASHED_SET,
        MAP,
        COLLECTION,
        ARRAY,
        OWN_TEXT,
        FIELDS
    }

    /** A field of a record, with the text that comes before its value. */
    record Field(String lead, Method accessor) {
        @Nullable
        Object read(Object owner) {
            try {
                return accessor.invoke(owner, NO_ARGUMENTS);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("cannot read " + accessor, e);
            }
        }
    }

    final Kind kind;
    final Field[] fields;

    /** What follows the last field; the name, if there are none. */
    final String close;

    private Form(Class<?> type) {
        String name = type.isHidden() ? "lambda" : type.getSimpleName();
        RecordComponent[] components = type.isRecord() ? type.getRecordComponents() : new RecordComponent[0];
        kind = kindOf(type);
        fields = new Field[components.length];
        for (int at = 0; at < fields.length; at++) {
            Method accessor = components[at].getAccessor();
            accessor.setAccessible(true);
            fields[at] = new Field((at == 0 ? name + "[" : ", ") + accessor.getName() + "=", accessor);
        }
        close = fields.length == 0 ? name : "]";
    }

    static Form of(Object value) {
        return FORMS.get(value.getClass());
    }

    private static Kind kindOf(Class<?> type) {
        if (type == Optional.class) {
            return Kind.OPTIONAL;
        } else if (Set.class.isAssignableFrom(type) && !SortedSet.class.isAssignableFrom(type)) {
            return Kind.HASHED_SET;
        } else if (Map.class.isAssignableFrom(type)) {
            return Kind.MAP;
        } else if (Collection.class.isAssignableFrom(type)) {
            return Kind.COLLECTION;
        } else if (type.isArray()) {
            return Kind.ARRAY;
        }
        return hasOwnText(type) ? Kind.OWN_TEXT : Kind.FIELDS;
    }

    private static boolean hasOwnText(Class<?> type) {
        try {
            Method toString = type.getMethod("toString");
            // The toString that the compiler writes for a record is final; one written by hand is not.
            boolean generated = type.isRecord() && Modifier.isFinal(toString.getModifiers());
            return !generated && toString.getDeclaringClass() != Object.class;
        } catch (NoSuchMethodException e) {
            throw new LinkageError("every class has toString", e);
        }
    }
}
