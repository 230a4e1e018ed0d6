// load-effect FILE [NAME=1,2,3]... loads an fx_2_0 effect in MojoShader and prints what it sees.
// With values for float parameters, it also applies each pass and prints the registers that were set.
#define MOJOSHADER_EFFECT_SUPPORT
#define MOJOSHADER_NO_VERSION_INCLUDE
#include <math.h>
#include <mojoshader.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { registers = 8192 };

static float floats[2][4 * registers];
static int ints[2][4 * registers];
static unsigned char bools[2][registers];
static void *bound[2];
static const char *lastError = "";

static void *compile(const char *entry, const unsigned char *code, const unsigned size, const MOJOSHADER_swizzle *swizzles,
                     const unsigned swizzleCount, const MOJOSHADER_samplerMap *samplers, const unsigned samplerCount) {
  const MOJOSHADER_parseData *data =
      MOJOSHADER_parse(MOJOSHADER_PROFILE_GLSL120, entry, code, size, swizzles, swizzleCount, samplers, samplerCount, NULL, NULL, NULL);
  if (data->error_count == 0) return (void *)data;
  lastError = data->errors[0].error;
  return NULL;
}

static void keep(void *shader) {}
static MOJOSHADER_parseData *parseData(void *shader) { return shader; }
static void bind(void *vertex, void *pixel) { bound[0] = vertex, bound[1] = pixel; }
static void getBound(void **vertex, void **pixel) { *vertex = bound[0], *pixel = bound[1]; }
static void unmap(void) {}
static const char *getError(void) { return lastError; }

static void map(float **vf, int **vi, unsigned char **vb, float **pf, int **pi, unsigned char **pb) {
  *vf = floats[0], *vi = ints[0], *vb = bools[0], *pf = floats[1], *pi = ints[1], *pb = bools[1];
}

static const char *text(const char *s) { return s ? s : "-"; }

static void printValue(const MOJOSHADER_effect *effect, const char *kind, const MOJOSHADER_effectValue *v) {
  const MOJOSHADER_symbolTypeInfo *t = &v->type;
  printf("%s %s : %s class %d type %d %ux%u[%u]", kind, text(v->name), text(v->semantic), t->parameter_class, t->parameter_type, t->rows,
         t->columns, t->elements);
  int isSampler = t->parameter_type >= MOJOSHADER_SYMTYPE_SAMPLER && t->parameter_type <= MOJOSHADER_SYMTYPE_SAMPLERCUBE;
  for (unsigned i = 0; i < v->value_count; i++) {
    if (t->parameter_class < MOJOSHADER_SYMCLASS_OBJECT) {
      printf(" %x", v->valuesI[i]);
    } else if (t->parameter_type == MOJOSHADER_SYMTYPE_STRING) {
      printf(" \"%s\"", text(effect->objects[v->valuesI[i]].string.string));
    } else if (isSampler) {
      const MOJOSHADER_effectSamplerState *s = &v->valuesSS[i];
      if (s->value.type.parameter_class == MOJOSHADER_SYMCLASS_OBJECT) {
        printf(" %d=%s", s->type, text(effect->objects[s->value.valuesI[0]].mapping.name));
      } else {
        printf(" %d=%x", s->type, s->value.valuesI[0]);
      }
    }
  }
  printf("\n");
}

static void printAnnotations(const MOJOSHADER_effect *effect, const MOJOSHADER_effectAnnotation *list, unsigned count) {
  for (unsigned i = 0; i < count; i++) printValue(effect, "  annotation", &list[i]);
}

static void set(MOJOSHADER_effect *effect, char *assignment) {
  const char *name = strtok(assignment, "=");
  float values[64];
  unsigned n = 0;
  for (const char *word; n < 64 && (word = strtok(NULL, ","));) values[n++] = strtof(word, NULL);
  MOJOSHADER_effectSetRawValueName(effect, name, values, 0, n * sizeof(float));
}

// apply prints the registers that a pass's preshaders write, as hlsl-run names them.
static void apply(MOJOSHADER_effect *effect, const MOJOSHADER_effectTechnique *technique, unsigned pass) {
  MOJOSHADER_effectStateChanges changes = {0};
  unsigned passes;
  MOJOSHADER_effectSetTechnique(effect, technique);
  MOJOSHADER_effectBegin(effect, &passes, 0, &changes);
  MOJOSHADER_effectBeginPass(effect, pass);
  for (int stage = 0; stage < 2; stage++) {
    const MOJOSHADER_preshader *preshader = bound[stage] ? parseData(bound[stage])->preshader : NULL;
    for (unsigned lane = 0; preshader && lane < 4 * registers; lane++) {
      for (unsigned i = 0; i < preshader->instruction_count; i++) {
        const MOJOSHADER_preshaderInstruction *in = &preshader->instructions[i];
        const MOJOSHADER_preshaderOperand *out = &in->operands[in->operand_count - 1];
        unsigned width = in->opcode == MOJOSHADER_PRESHADEROP_DOT ? 1 : in->element_count;
        if (out->type == MOJOSHADER_PRESHADEROPERAND_OUTPUT && lane >= out->index && lane < out->index + width) {
          printf("computed %s OC%u %u %.9g\n", stage ? "PixelShader" : "VertexShader", lane / 4, lane % 4, floats[stage][lane]);
        }
      }
    }
  }
  MOJOSHADER_effectEndPass(effect);
  MOJOSHADER_effectEnd(effect);
}

int main(int argc, char **argv) {
  static unsigned char data[1 << 24];
  FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
  if (!file) return fprintf(stderr, "usage: load-effect FILE [NAME=1,2,3]...\n"), 2;
  MOJOSHADER_effectShaderContext context = {compile, keep, keep, parseData, bind, getBound, map, unmap, getError};
  MOJOSHADER_effect *effect = MOJOSHADER_compileEffect(data, fread(data, 1, sizeof data, file), NULL, 0, NULL, 0, &context);
  if (effect->error_count > 0) return fprintf(stderr, "%s: %s\n", argv[1], effect->errors[0].error), 1;

  for (int i = 0; i < effect->param_count; i++) {
    printValue(effect, "parameter", &effect->params[i].value);
    printAnnotations(effect, effect->params[i].annotations, effect->params[i].annotation_count);
  }
  for (int i = 2; i < argc; i++) set(effect, argv[i]);
  for (int i = 0; i < effect->technique_count; i++) {
    const MOJOSHADER_effectTechnique *technique = &effect->techniques[i];
    printf("technique %s\n", text(technique->name));
    printAnnotations(effect, technique->annotations, technique->annotation_count);
    for (unsigned j = 0; j < technique->pass_count; j++) {
      const MOJOSHADER_effectPass *pass = &technique->passes[j];
      printf("pass %s\n", text(pass->name));
      printAnnotations(effect, pass->annotations, pass->annotation_count);
      for (unsigned k = 0; k < pass->state_count; k++) {
        printf("  state %d", pass->states[k].type);
        printValue(effect, "", &pass->states[k].value);
      }
      if (argc > 2) apply(effect, technique, j);
    }
  }
  return 0;
}
