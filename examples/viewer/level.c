/* Reads levels with assimp and builds their search trees. */
#include "level.h"

#include "buffer.h"
#include "survey.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TRIANGLES = 8000000, MAX_NESTING = 256 };

/* Takes over `level->vertices`. */
static bool build_trees(Level *level, const char *name, Failure *failure) {
    jib_mesh mesh;
    jib_mesh_data data = {.size = sizeof data,
                          .vertices = level->vertices,
                          .vertex_count = 3 * level->triangle_count,
                          .triangle_count = level->triangle_count};
    if (!level->vertices || jib_create_core(NULL, &level->collider) != JIB_OK)
        return FAIL(failure, "%s: out of memory", name);
    if (jib_mesh_create(level->collider, &data, &mesh) != JIB_OK)
        return FAIL(failure, "%s: %s", name, jib_error(level->collider));
    level->survey = survey_create(level->vertices, level->triangle_count);
    return level->survey || FAIL(failure, "%s: out of memory", name);
}

bool level_create(Level *level, const float *vertices, size_t triangle_count, Failure *failure) {
    *level = (Level){0};
    if (triangle_count == 0)
        return true;
    Buffer copy = {0};
    buffer_append(&copy, vertices, triangle_count * sizeof(float[9]));
    *level = (Level){.vertices = (float *)copy.bytes, .triangle_count = triangle_count};
    if (build_trees(level, "the level", failure))
        return true;
    level_free(level);
    return false;
}

void level_free(Level *level) {
    survey_destroy(level->survey);
    jib_destroy(level->collider);
    free(level->vertices);
    *level = (Level){0};
}

typedef struct Import {
    const char *path;
    const struct aiScene *scene;
    Buffer triangles;
    Failure *failure;
} Import;

static bool add_mesh(Import *import, const struct aiMesh *mesh, const struct aiMatrix4x4 *place) {
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (unsigned i = 0; i < 3 && face->mNumIndices == 3; i++) {
            struct aiVector3D v = mesh->mVertices[face->mIndices[i]];
            aiTransformVecByMatrix4(&v, place);
            if (!isfinite(v.x) || !isfinite(v.y) || !isfinite(v.z))
                return FAIL(import->failure, "%s: a vertex of '%s' is NaN or infinite",
                            import->path, mesh->mName.data);
            if (!buffer_append(&import->triangles, (float[]){v.x, v.y, v.z}, sizeof(float[3])))
                return FAIL(import->failure, "%s: out of memory", import->path);
        }
    }
    return true;
}

static bool add_node(Import *import, const struct aiNode *node, struct aiMatrix4x4 place) {
    aiMultiplyMatrix4(&place, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (!add_mesh(import, import->scene->mMeshes[node->mMeshes[i]], &place))
            return false;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!add_node(import, node->mChildren[i], place))
            return false;
    return true;
}

/* Counts before anything is copied, since a small file can repeat a mesh without end. */
static bool within_limits(Import *import, const struct aiNode *node, int depth, size_t *faces) {
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        *faces += import->scene->mMeshes[node->mMeshes[i]]->mNumFaces;
    if (*faces > MAX_TRIANGLES)
        return FAIL(import->failure, "%s: more than the limit of %d triangles", import->path,
                    MAX_TRIANGLES);
    if (depth > MAX_NESTING)
        return FAIL(import->failure, "%s: nodes nest deeper than the limit of %d", import->path,
                    MAX_NESTING);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!within_limits(import, node->mChildren[i], depth + 1, faces))
            return false;
    return true;
}

/* assimp trips over indented lines and comments after a face. Returns the length that is left. */
static size_t strip_obj(char *text, size_t count) {
    size_t kept = 0;
    bool in_comment = false, at_start = true;
    for (size_t i = 0; i < count; i++) {
        bool ends_line = text[i] == '\n' || text[i] == '\r';
        bool indents = at_start && (text[i] == ' ' || text[i] == '\t');
        in_comment = !ends_line && (in_comment || text[i] == '#');
        at_start = ends_line || indents;
        if (!in_comment && !indents)
            text[kept++] = text[i];
    }
    return kept;
}

static bool import_scene(Import *import) {
    const unsigned steps = aiProcess_Triangulate | aiProcess_ValidateDataStructure;
    if (has_extension(import->path, ".obj")) {
        /* After a byte-order mark assimp drops the first line, which shifts every index. */
        Buffer text = {0};
        bool read = buffer_read(&text, import->path, import->failure);
        size_t mark = byte_order_mark(text.bytes, text.count);
        if (read && text.count > 0)
            text.count = mark + strip_obj(text.bytes + mark, text.count - mark);
        if (read && buffer_append(&text, "\n# the end of the file\n", 23))
            import->scene = aiImportFileFromMemory(text.bytes + mark, (unsigned)(text.count - mark),
                                                   steps, "obj");
        free(text.bytes);
        if (!read)
            return false;
    } else {
        if (!file_is_readable(import->path, import->failure))
            return false;
        import->scene = aiImportFile(import->path, steps);
    }
    return import->scene || FAIL(import->failure, "%s: no triangles could be read: %s",
                                 import->path, aiGetErrorString());
}

bool level_read(Level *level, const char *path, Failure *failure) {
    Import import = {.path = path, .failure = failure};
    struct aiMatrix4x4 identity;
    aiIdentityMatrix4(&identity);
    size_t faces = 0;
    bool ok = import_scene(&import) && within_limits(&import, import.scene->mRootNode, 0, &faces) &&
              add_node(&import, import.scene->mRootNode, identity);
    aiReleaseImport(import.scene);

    *level = (Level){.vertices = (float *)import.triangles.bytes,
                     .triangle_count = import.triangles.count / sizeof(float[9])};
    if (ok && level->triangle_count == 0)
        ok = FAIL(failure, "%s: the level has no triangles", path);
    if (ok && build_trees(level, path, failure))
        return true;
    level_free(level);
    return false;
}
