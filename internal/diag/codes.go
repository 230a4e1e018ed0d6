package diag

// Code is fxc's number for a message, such as 3004 for X3004. fxc gives some numbers to several
// faults, and each is named here after the commonest. Each needs a case in tests/messages.
type Code uint16

// NoCode is for faults that fxc cannot have, such as malformed IR.
const NoCode Code = 0

// The preprocessor.
const (
	UnterminatedComment       Code = 1001
	UnterminatedString        Code = 1005
	BadDirectiveSyntax        Code = 1500
	UnexpectedEndOfFile       Code = 1502
	DivisionByZeroInCondition Code = 1503
	BadDirective              Code = 1504
	TooManyIncludes           Code = 1506
	FileNotFound              Code = 1507
	StrayElif                 Code = 1508
	StrayElse                 Code = 1509
	StrayEndif                Code = 1510
	DuplicateParam            Code = 1511
	ElifAfterElse             Code = 1513
	ElseAfterElse             Code = 1514
	EndInMacro                Code = 1515
	WrongMacroArgumentCount   Code = 1516
	MacroRedefined            Code = 1519
)

// The asm blocks of effects.
const (
	AssemblySyntax         Code = 2000
	UnknownAssemblyVersion Code = 2001
)

// Syntax, names and types.
const (
	SyntaxError          Code = 3000
	Redefinition         Code = 3003
	Undeclared           Code = 3004
	WrongSortOfName      Code = 3005
	MisplacedExtern      Code = 3006
	MisplacedStatic      Code = 3007
	MisplacedVolatile    Code = 3008
	MisplacedInit        Code = 3009
	MisplacedGroupShared Code = 3010
	NotLiteral           Code = 3011
	MissingInit          Code = 3012
	NoOverload           Code = 3013
	WrongComponentCount  Code = 3014
	CannotConvert        Code = 3017
	BadSubscript         Code = 3018
	NotScalar            Code = 3019
	TypeMismatch         Code = 3020
	NotNumeric           Code = 3022
	NotAssignable        Code = 3025
	MisplacedConst       Code = 3035
	ParamRedefined       Code = 3036
	BadElementType       Code = 3037
	MisplacedVoid        Code = 3038
	MisplacedAnnotation  Code = 3040
	BadCompileTarget     Code = 3041
	LocalSemantic        Code = 3043
	MissingDefault       Code = 3044
	ConstOutput          Code = 3046
	MisplacedUniform     Code = 3047
	ConflictingModifiers Code = 3048
	BadVectorSize        Code = 3052
	BadMatrixSize        Code = 3053
	MisplacedShared      Code = 3054
	MisplacedInline      Code = 3055
	SizeNotLiteral       Code = 3058
	BadArraySize         Code = 3059
	UniformOutput        Code = 3062
	ObjectLiteralInFunc  Code = 3064
	AmbiguousCall        Code = 3067
	ReturnTypeDiffers    Code = 3068
	UnsizedArray         Code = 3072
	UnsizedInnerArray    Code = 3073
	UnsizedWithoutInit   Code = 3074
	UnsizedInitMismatch  Code = 3075
	VoidSemantic         Code = 3076
	OrderOnNonMatrix     Code = 3077
	LoopVariableClash    Code = 3078
	VoidReturnsValue     Code = 3079
	ReturnLacksValue     Code = 3080
	SuspectComma         Code = 3081
	NotInteger           Code = 3082
	BadAttribute         Code = 3084
	BadTypeModifier      Code = 3085
	Deprecated           Code = 3086
	NoMethods            Code = 3087
	NoSuchMethod         Code = 3088
	BadProfile           Code = 3089
	ObjectInStruct       Code = 3090
	StrayPackOffset      Code = 3091
	BadBase              Code = 3094
	SeveralBases         Code = 3095
	NeedsInstance        Code = 3097
	MethodNotDeclared    Code = 3098
	StaticOnObject       Code = 3099
	MemberNotDefined     Code = 3103
	InterfaceData        Code = 3104
	StaticInInterface    Code = 3105
	InterfaceBody        Code = 3106
	InterfaceBase        Code = 3107
	NotImplemented       Code = 3108
	OverrideReturnType   Code = 3109
	InterfaceMember      Code = 3110
	ContainsItself       Code = 3111
	OutputDefault        Code = 3113
	DefaultRedeclared    Code = 3114
	RegisterClash        Code = 3115
	InterfaceArrayRank   Code = 3119
	BadIndexType         Code = 3120
	NotIndexable         Code = 3121
	BadVectorElement     Code = 3122
	BadMatrixElement     Code = 3123
	ObjectAsElement      Code = 3124
	SeveralStreams       Code = 3128
	WarningAsError       Code = 3129
	MisplacedSingle      Code = 3130
	StaticInterface      Code = 3131
	InterfaceInBuffer    Code = 3132
	MisplacedRegister    Code = 3202
	SignMismatch         Code = 3203
	PrecisionLoss        Code = 3205
	Truncation           Code = 3206
	ConstUniform         Code = 3207
)

// What a program does, and what its profile allows.
const (
	NotAddressable         Code = 3500
	NoEntryPoint           Code = 3501
	InputLacksSemantic     Code = 3502
	OutputLacksSemantic    Code = 3503
	OutOfBounds            Code = 3504
	UnknownTarget          Code = 3506
	MissingReturn          Code = 3507
	OutputNotSet           Code = 3508
	MissingBody            Code = 3510
	CannotUnroll           Code = 3511
	IndexNotLiteral        Code = 3512
	BadPrimitiveArray      Code = 3513
	BadGeometry            Code = 3514
	ProfileOnBufferSlot    Code = 3515
	StrayBreak             Code = 3518
	StrayContinue          Code = 3519
	NeedsCompatible        Code = 3523
	AttributeClash         Code = 3524
	GradientInLoop         Code = 3526
	CannotBranch           Code = 3528
	BadRegister            Code = 3530
	LoopMustUnroll         Code = 3531
	DuplicateCase          Code = 3532
	FallsThrough           Code = 3533
	NeedsNewerModel        Code = 3535
	DuplicateInputDiffers  Code = 3536
	ObjectNotResolved      Code = 3538
	NoPixelShader1         Code = 3539
	BadPackOffset          Code = 3541
	NoReinterpreting       Code = 3543
	AbstractInterface      Code = 3544
	NoClasses              Code = 3545
	NoTextureBuffers       Code = 3546
	ChangesUniform         Code = 3547
	NegativeUint           Code = 3548
	BadAtomicTarget        Code = 3549
	UnrolledForIndex       Code = 3550
	UnrolledForGradientSM1 Code = 3553
	UnknownAttribute       Code = 3554
	SignedDivision         Code = 3556
	ShortLoop              Code = 3557
	UpgradedProfile        Code = 3561
	UnknownPragma          Code = 3568
	UnrolledForLength      Code = 3569
	UnrolledForGradient    Code = 3570
	NegativeBase           Code = 3571
	PartialOutput          Code = 3578
	GroupSharedIgnored     Code = 3579
	AbsOfUnsigned          Code = 3581
	UnrolledForOffset      Code = 3582
	BenignRaceOnResource   Code = 3583
	BenignRaceOnShared     Code = 3584
	BadBinding             Code = 3591
	BadBufferElement       Code = 3594
	VaryingGradient        Code = 3595
	UnboundedTable         Code = 3596
	HalfUniform            Code = 3650
	NoDoubles              Code = 3651
	BadThreads             Code = 3655
	BadTopology            Code = 3657
	MisplacedPatch         Code = 3658
	PatchMismatch          Code = 3659
	NoAtomics              Code = 3660
	VaryingBarrier         Code = 3663
	NoSynchronization      Code = 3664
	NoTypedUAVs            Code = 3666
	StoreToOtherThread     Code = 3668
	NoEvaluation           Code = 3672
	EvalOfPosition         Code = 3673
	EvalNotOnInput         Code = 3674
	OneDepthOnly           Code = 3677
	MisplacedCoherent      Code = 3679
	BadPassThrough         Code = 3680
	NotAtomic              Code = 3681
	NoDoubleForm           Code = 3684
	DoubleInSignature      Code = 3687
	LocalInStatic          Code = 3691
	NoMessages             Code = 3693
	RaceOnResource         Code = 3694
	RaceOnShared           Code = 3695
	EndlessLoop            Code = 3696
	NoMinPrecision         Code = 3703
	NoHalfConversion       Code = 3704
	NoSignedDivision       Code = 3706
	ContinueInSwitch       Code = 3708
	NeedsSpaces            Code = 3721
)

// Values that show once the code is folded.
const (
	Uninitialized Code = 4000
	FloatByZero   Code = 4008
	IntegerByZero Code = 4010
	InstanceID    Code = 4016
	BoundTwice    Code = 4017
	SameLocation  Code = 4019
	NeverPrecise  Code = 4028
	ImaginaryRoot Code = 4118
	IndefiniteLog Code = 4119
)

// Bindings, signatures and the limits of a profile.
const (
	OverlappingRegisters   Code = 4500
	BadSemantic            Code = 4502
	OutputRepeats          Code = 4503
	OverlappingOutput      Code = 4504
	TooManyTemps           Code = 4505
	TooManyInputs          Code = 4506
	TooManyConstants       Code = 4507
	BadReservation         Code = 4509
	TooManySamplers        Code = 4510
	DepthNotScalar         Code = 4528
	ColorNotVector         Code = 4529
	NoColor                Code = 4530
	NoInstruction          Code = 4532
	ColorGap               Code = 4538
	SamplerMismatch        Code = 4539
	OutputNotScalar        Code = 4540
	NoPosition             Code = 4541
	NoTextures             Code = 4545
	UnsupportedType        Code = 4555
	TooManyTextures        Code = 4565
	BadTexelOffset         Code = 4566
	TooManyBuffers         Code = 4567
	BadInterpolation       Code = 4568
	TooManyStreams         Code = 4570
	TooManyOutputRegisters Code = 4571
	SystemRepeats          Code = 4574
	NeverWritten           Code = 4575
	InvalidSignature       Code = 4576
	BufferSlotTaken        Code = 4578
	NotFinite              Code = 4579
	UnsetSystemValue       Code = 4580
	SamplerArrayPair       Code = 4581
	NotSampleable          Code = 4582
	Level9Semantic         Code = 4583
	TooManyUAVs            Code = 4585
	SharedTooLarge         Code = 4586
	SeveralShared          Code = 4587
	SharedCountDiffers     Code = 4588
	TooManyControlPoints   Code = 4589
	SharedElementTooLarge  Code = 4590
	StreamsNotPoints       Code = 4592
	CounterIncAndDec       Code = 4595
	PartialTexel           Code = 4596
	NoTexture1D            Code = 4597
	TablesTooLarge         Code = 4600
	BufferTooLarge         Code = 4601
	RangesOverlap          Code = 4610
	OrderedOutsidePixel    Code = 4611
)

// Root signatures.
const (
	RootSignatureSyntax           Code = 4612
	RootSignatureRepeatedFlags    Code = 4613
	InvalidRootSignature          Code = 4614
	RootSignatureMissingParameter Code = 4616
	RootSignatureWrongRegister    Code = 4617
	RootSignatureNeedsVersion11   Code = 4619
)

// Checks of the finished code.
const (
	SemanticRepeats    Code = 4711
	BiasClamped        Code = 4713
	RegisterNotWritten Code = 5204
	TextureSlots       Code = 5233
	DependentReads     Code = 5426
	ArithmeticSlots    Code = 5608
	TotalSlots         Code = 5609
	Vertex1Slots       Code = 5612
	StaticFlowCount    Code = 5613
	VertexSlots        Code = 5615
	LastOutput         Code = 5622
	TooManyOutputs     Code = 5629
	PositionLanes      Code = 5631
	DependentReadOrder Code = 5775
	LoopDepth          Code = 5829
	GradientInFlow     Code = 6077
	FailsValidation    Code = 8000
)
