package sema

import "github.com/hlslpipe/hlslpipe/internal/diag"

// fxc's numbers for the checker's messages.
const (
	syntaxError         diag.Code = 3000
	redefinition        diag.Code = 3003
	undeclared          diag.Code = 3004
	wrongSortOfName     diag.Code = 3005
	misplacedExtern     diag.Code = 3006
	misplacedStatic     diag.Code = 3007
	misplacedVolatile   diag.Code = 3008
	misplacedInit       diag.Code = 3009
	misplacedGroup      diag.Code = 3010
	notLiteral          diag.Code = 3011
	missingInit         diag.Code = 3012
	noOverload          diag.Code = 3013
	wrongComponentCount diag.Code = 3014
	cannotConvert       diag.Code = 3017
	badSubscript        diag.Code = 3018
	notScalar           diag.Code = 3019
	typeMismatch        diag.Code = 3020
	notNumeric          diag.Code = 3022
	notAssignable       diag.Code = 3025
	misplacedConst      diag.Code = 3035
	paramRedefined      diag.Code = 3036
	badElement          diag.Code = 3037
	misplacedVoid       diag.Code = 3038
	misplacedAnnotation diag.Code = 3040
	badTarget           diag.Code = 3041
	localSemantic       diag.Code = 3043
	missingDefault      diag.Code = 3044
	constOutput         diag.Code = 3046
	misplacedUniform    diag.Code = 3047
	conflictingWords    diag.Code = 3048
	badVectorSize       diag.Code = 3052
	badMatrixSize       diag.Code = 3053
	misplacedShared     diag.Code = 3054
	misplacedInline     diag.Code = 3055
	sizeNotLiteral      diag.Code = 3058
	badArraySize        diag.Code = 3059
	uniformOutput       diag.Code = 3062
	literalInFunction   diag.Code = 3064
	ambiguousCall       diag.Code = 3067
	resultDiffers       diag.Code = 3068
	openArray           diag.Code = 3072
	openInnerArray      diag.Code = 3073
	openArrayWithout    diag.Code = 3074
	openArrayMismatch   diag.Code = 3075
	voidSemantic        diag.Code = 3076
	orderOnNonMatrix    diag.Code = 3077
	loopVariableClash   diag.Code = 3078
	voidReturnsValue    diag.Code = 3079
	returnLacksValue    diag.Code = 3080
	suspectComma        diag.Code = 3081
	notInteger          diag.Code = 3082
	badAttributeValue   diag.Code = 3084
	badTypeModifier     diag.Code = 3085
	deprecated          diag.Code = 3086
	noMethods           diag.Code = 3087
	noSuchMethod        diag.Code = 3088
	badProfile          diag.Code = 3089
	strayPackOffset     diag.Code = 3091
	badBase             diag.Code = 3094
	severalBases        diag.Code = 3095
	needsInstance       diag.Code = 3097
	methodNotDeclared   diag.Code = 3098
	memberNotDefined    diag.Code = 3103
	interfaceData       diag.Code = 3104
	interfaceBody       diag.Code = 3106
	interfaceBase       diag.Code = 3107
	notImplemented      diag.Code = 3108
	interfaceMember     diag.Code = 3110
	containsItself      diag.Code = 3111
	outputDefault       diag.Code = 3113
	lateDefault         diag.Code = 3114
	registerClash       diag.Code = 3115
	badIndexType        diag.Code = 3120
	notIndexable        diag.Code = 3121
	badVectorElement    diag.Code = 3122
	badMatrixElement    diag.Code = 3123
	objectElement       diag.Code = 3124
	misplacedSingle     diag.Code = 3130
	misplacedRegister   diag.Code = 3202
	precisionLoss       diag.Code = 3205
	truncation          diag.Code = 3206
	constUniform        diag.Code = 3207
	recursion           diag.Code = 3500
	noEntryPoint        diag.Code = 3501
	outOfBounds         diag.Code = 3504
	missingBody         diag.Code = 3510
	globalStream        diag.Code = 3514
	bufferProfile       diag.Code = 3515
	strayBreak          diag.Code = 3518
	strayContinue       diag.Code = 3519
	attributeClash      diag.Code = 3524
	badRegister         diag.Code = 3530
	duplicateCase       diag.Code = 3532
	fallsThrough        diag.Code = 3533
	badPackOffset       diag.Code = 3541
	changesUniform      diag.Code = 3547
	unknownAttribute    diag.Code = 3554
	groupSharedIgnored  diag.Code = 3579
	badBinding          diag.Code = 3591
	badBufferElement    diag.Code = 3594
	halfUniform         diag.Code = 3650
	noDoubles           diag.Code = 3651
	misplacedCoherent   diag.Code = 3679
	localInStatic       diag.Code = 3691
	noMinPrecision      diag.Code = 3703
	continueInSwitch    diag.Code = 3708
	needsSpaces         diag.Code = 3721
	boundTwice          diag.Code = 4017
	castPlace           diag.Code = 4555
)

// The limits that docs/language.md states.
const (
	maxArrayLen   = 65536
	maxComponents = 1 << 22 // of a type
	maxTypeDepth  = 200
	// maxWork bounds the components that all conversions and constants of arrays and structs go through.
	maxWork   = 1 << 25
	fieldWork = 16 // of a field that a struct inherits
	maxErrors = 100
)
