// A C interface to the part of Draco that package draco uses. No call throws.
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    void *geometry; // NULL on failure
    uint32_t points, faces, attributes;
    char error[200];
} farplane_draco;

// The number of vertices and indices that the data declares, or -1 if its header is damaged.
int64_t farplane_draco_declared(const char *data, size_t size);
void farplane_draco_decode(const char *data, size_t size, farplane_draco *out);
void farplane_draco_free(void *geometry);
void farplane_draco_indices(void *geometry, uint32_t *out);
uint32_t farplane_draco_id(void *geometry, int attribute);
int farplane_draco_width(void *geometry, int attribute);
// Returns 0 if the attribute lacks a value for some point.
int farplane_draco_values(void *geometry, int attribute, double *out);

#ifdef __cplusplus
}
#endif
